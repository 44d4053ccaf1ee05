package formats

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/pdtb"
	"github.com/hence/hence/internal/files"
)

const pipeName = "pipe"

// pipeFile writes one document's annotator file. It waits for the end, so that
// a second document leaves nothing that looks complete.
type pipeFile struct {
	w      io.Writer
	source string
	doc    *data.Document
}

func newPipe(w io.Writer, options WriteOptions) Writer {
	return &pipeFile{w: w, source: options.Source}
}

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
	relations := slices.Clone(f.doc.Relations)
	if f.sourceHasMark() {
		for i := range relations {
			shift(&relations[i], 1)
		}
	}
	_, err := f.w.Write(pdtb.AppendRows(nil, relations))
	return err
}

// sourceHasMark reports whether the text's file starts with a byte-order mark, which PDTB offsets count.
func (f *pipeFile) sourceHasMark() bool {
	if info, err := os.Stat(f.source); err != nil || !info.Mode().IsRegular() {
		return false
	}
	text, err := files.ReadVerbatim(f.source)
	return err == nil && text == files.ByteOrderMark+f.doc.Text
}
