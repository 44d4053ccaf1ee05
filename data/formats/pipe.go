package formats

import (
	"fmt"
	"io"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/pdtb"
)

const pipeName = "pipe"

// pipeFile writes one document's annotator file. It waits for the end, so that
// a second document leaves nothing that looks complete.
type pipeFile struct {
	w   io.Writer
	doc *data.Document
}

func newPipe(w io.Writer, _ WriteOptions) Writer { return &pipeFile{w: w} }

func (f *pipeFile) Add(doc *data.Document) error {
	if f.doc != nil {
		return fmt.Errorf("a PDTB file holds one document, but %q follows %q: name a folder with -o", doc.ID, f.doc.ID)
	}
	f.doc = doc
	return nil
}

func (f *pipeFile) Close() error {
	if f.doc == nil {
		return nil
	}
	_, err := f.w.Write(pdtb.AppendRows(nil, f.doc.Relations))
	return err
}
