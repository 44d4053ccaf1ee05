package formats

import (
	"fmt"
	"io"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/disrpt"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/parallel"
)

// RelsExtension is that of DISRPT's files of relations.
const RelsExtension = ".rels"

// relsWriter writes the relations of each document as DISRPT rows.
type relsWriter struct {
	w          io.Writer
	options    WriteOptions
	err        error
	unlabelled int
}

func newRels(w io.Writer, options WriteOptions) Writer {
	return &relsWriter{w: w, options: options, err: WriteRels(w, nil)}
}

func (out *relsWriter) Add(doc *data.Document) error {
	rows, unlabelled := disrpt.Rows(doc)
	out.unlabelled += unlabelled
	return writeRows(out.w, rows)
}

func (out *relsWriter) Close() error {
	if out.unlabelled > 0 {
		out.options.notef("relations left out because DISRPT has no label for their sense, such as EntRel: %d", out.unlabelled)
	}
	return out.err
}

// WriteRels writes a whole .rels file.
func WriteRels(w io.Writer, rows []disrpt.Row) error {
	if _, err := io.WriteString(w, disrpt.Header); err != nil {
		return err
	}
	return writeRows(w, rows)
}

func writeRows(w io.Writer, rows []disrpt.Row) error {
	for i := range rows {
		if _, err := fmt.Fprintln(w, &rows[i]); err != nil {
			return err
		}
	}
	return nil
}

// ReadRels reads a .rels file.
func ReadRels(path string) ([]disrpt.Row, error) {
	f, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	rows, err := disrpt.ReadRels(f, path)
	return rows, explain(err, path, relsKind)
}

// ClassifyRels returns the rows of a .rels file with a parser's labels. Their
// documents are in the file words or, if that is empty, in the one beside it.
func (r Reader) ClassifyRels(p disrpt.Parser, path, words string) ([]disrpt.Row, error) {
	rows, err := ReadRels(path)
	if err != nil {
		return nil, err
	}
	if words == "" {
		if words, err = sibling(path, wordsExtensions...); err != nil {
			return nil, fmt.Errorf("%w: name one with --conllu", err)
		}
	}
	rowsOf, done := rowsByDocument(rows), map[string]*data.Document{}
	classify := func(doc *data.Document) (*data.Document, error) {
		if err := disrpt.Classify(p, doc, rowsOf[doc.ID]); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		return doc, nil
	}
	for doc, err := range parallel.Map(r.Distinct(r.Read(words)), classify) {
		if err != nil {
			return nil, err
		}
		done[doc.ID] = doc
		if count := len(rowsOf[doc.ID]); count > 0 && doc.Masked() {
			r.notef("document %q is masked as underscores: its %d rows get the commonest label", doc.ID, count)
		}
	}
	return rows, checkRowsHaveDocuments(rows, done, path, words)
}

func rowsByDocument(rows []disrpt.Row) map[string][]*disrpt.Row {
	rowsOf := map[string][]*disrpt.Row{}
	for i := range rows {
		rowsOf[rows[i].DocID()] = append(rowsOf[rows[i].DocID()], &rows[i])
	}
	return rowsOf
}

func checkRowsHaveDocuments(rows []disrpt.Row, docs map[string]*data.Document, rels, words string) error {
	for i := range rows {
		if row := &rows[i]; docs[row.DocID()] == nil {
			return fmt.Errorf("%s:%d: document %q is not in %s: give the files of one corpus and split",
				rels, row.Line, row.DocID(), words)
		}
	}
	return nil
}
