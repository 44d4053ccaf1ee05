package formats

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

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
	return disrpt.ReadRels(f, path)
}

// wordsFile finds the file beside a .rels file that holds its documents.
func wordsFile(rels string) (string, error) {
	entries, err := os.ReadDir(filepath.Dir(rels))
	if err != nil {
		return "", err
	}
	stem := func(name string) string {
		return strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(filepath.Base(name)), ".gz"), Extension(name))
	}
	for _, extension := range []string{".conllu", ".tok"} {
		for _, entry := range entries {
			if stem(entry.Name()) == stem(rels) && Extension(entry.Name()) == extension {
				return filepath.Join(filepath.Dir(rels), entry.Name()), nil
			}
		}
	}
	return "", fmt.Errorf("%s has no .conllu or .tok file of the same name beside it: name one with --conllu", rels)
}

// ClassifyRels returns the rows of a .rels file with a parser's labels. Their
// documents are in the file words or, if that is empty, in the one beside it.
func (r Reader) ClassifyRels(p disrpt.Parser, path, words string) ([]disrpt.Row, error) {
	rows, err := ReadRels(path)
	if err == nil && words == "" {
		words, err = wordsFile(path)
	}
	if err != nil {
		return nil, err
	}
	rowsOf, done := map[string][]*disrpt.Row{}, map[string]bool{}
	for i := range rows {
		rowsOf[rows[i].DocID()] = append(rowsOf[rows[i].DocID()], &rows[i])
	}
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
		done[doc.ID] = true
		if count := len(rowsOf[doc.ID]); count > 0 && doc.Masked() {
			r.notef("document %q is masked as underscores: its %d rows get the commonest label", doc.ID, count)
		}
	}
	for i := range rows {
		if row := &rows[i]; !done[row.DocID()] {
			return nil, fmt.Errorf("%s:%d: document %q is not in %s: name the right file with --conllu",
				path, row.Line, row.DocID(), words)
		}
	}
	return rows, nil
}
