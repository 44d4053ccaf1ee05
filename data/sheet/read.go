package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/text"
	"github.com/hence/hence/internal/files"
)

// Read yields a document for each row of a table with commas, semicolons or tabs,
// from a stream that is already inflated and has no byte-order mark. A row without
// an ID is called NAME:N, where the first under the header is 1.
//
// A bad row yields a *text.RecordError and reading goes on. Any other error is the last.
func Read(source io.Reader, name string, fields text.Fields) iter.Seq2[*data.Document, error] {
	return func(yield func(*data.Document, error) bool) {
		next, stop := iter.Pull2(files.Lines(source, name))
		defer stop()
		r := &rows{name: name, next: next}
		layout, err := readLayout(r, fields)
		if err == nil {
			layout.documents(r)(yield)
		} else if !errors.Is(err, io.EOF) {
			yield(nil, err)
		}
	}
}

// layout is what a header says of the rows under it.
type layout struct {
	header   reading
	names    []string
	id, text int // id is -1 if there is no such column
	needsID  bool
}

func readLayout(r *rows, fields text.Fields) (*layout, error) {
	header, err := findHeader(r, fields)
	if err != nil {
		return nil, err
	}
	l := &layout{header: header, id: fields.IDColumn(header.cells), needsID: fields.NamesID()}
	if l.id < 0 && !l.needsID {
		l.id = text.Fields{ID: "doc_id"}.IDColumn(header.cells)
	}
	l.text = max(0, fields.TextColumn(header.cells))
	for _, cell := range header.cells {
		l.names = append(l.names, strings.TrimSpace(cell))
	}
	if slices.Contains(l.names[l.text+1:], l.names[l.text]) {
		return nil, fmt.Errorf("%s: two columns are called %q: rename one", r.name, l.names[l.text])
	}
	if l.id < 0 && l.needsID {
		return nil, fmt.Errorf("%s: no column %q among %.40q: name the one that holds the ID with --id-field",
			r.name, fields.ID, l.names)
	}
	return l, nil
}

func (l *layout) documents(r *rows) iter.Seq2[*data.Document, error] {
	return func(yield func(*data.Document, error) bool) {
		for number := 1; ; {
			cells, err := r.read(l.header.separator)
			switch {
			case r.err != nil:
				yield(nil, r.err)
				return
			case errors.Is(err, io.EOF):
				return
			case err == nil && l.holdsNoDocument(cells):
				continue
			}
			var doc *data.Document
			if err == nil {
				doc, err = l.document(cells)
			}
			if err != nil {
				err = &text.RecordError{Name: r.name, Line: r.taken[0].number, Err: err}
			} else if doc.ID == "" {
				doc.ID = text.RecordID(r.name, number)
			}
			if !yield(doc, err) {
				return
			}
			number++
		}
	}
}

// holdsNoDocument knows an empty row, and the header again where files were joined.
func (l *layout) holdsNoDocument(cells []string) bool {
	cells[0] = strings.TrimPrefix(cells[0], "\uFEFF")
	return reading{cells: cells}.filled() == 0 || slices.Equal(cells, l.header.cells)
}

func (l *layout) document(cells []string) (*data.Document, error) {
	width := len(l.names)
	if len(cells) <= l.text || len(cells) > width && (reading{cells: cells[width:]}).filled() > 0 {
		return nil, fmt.Errorf("the header has %d cells and this row %d: put quotes round a cell that holds %q or a line break",
			width, len(cells), rune(l.header.separator))
	}
	cells = append(cells, make([]string, max(0, width-len(cells)))...)
	doc := &data.Document{Text: cells[l.text]}
	for i, name := range l.names {
		switch {
		case i == l.id:
			doc.ID = strings.TrimSpace(cells[i])
		case i != l.text && (name != "" || cells[i] != ""):
			doc.Fields = append(doc.Fields, Text(cmp.Or(name, fmt.Sprint("column_", i+1)), cells[i]))
		}
	}
	if doc.ID == "" && l.needsID {
		return nil, fmt.Errorf("no value in column %q, which holds the ID", l.names[l.id])
	}
	return doc, nil
}
