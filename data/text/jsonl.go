package text

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"strings"

	"github.com/go-faster/jx"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/pyjson"
)

// RecordError is a fault in one record. Reading can go on after it.
type RecordError struct {
	Name string
	Line int
	Err  error
}

func (e *RecordError) Error() string { return fmt.Sprintf("%s:%d: %v", e.Name, e.Line, e.Err) }

func (e *RecordError) Unwrap() error { return e.Err }

// ReadLinesFile is ReadLines for a file, gzipped or not.
func ReadLinesFile(path string, fields Fields) iter.Seq2[*data.Document, error] {
	return files.Stream(path, func(r io.Reader, name string) iter.Seq2[*data.Document, error] {
		return ReadLines(r, name, fields)
	})
}

// ReadLines yields a document for each line of a JSON Lines stream that is
// already inflated and has no byte-order mark. An ID is a string or a number.
// A record without one is called NAME:LINE, unless fields names a key other than "id".
//
// A bad record yields a *RecordError and reading goes on, as it does after a line that is too long.
func ReadLines(r io.Reader, name string, fields Fields) iter.Seq2[*data.Document, error] {
	return func(yield func(*data.Document, error) bool) {
		var decoder jx.Decoder
		first := true
		for line, err := range files.Lines(r, name) {
			if err != nil {
				if !yield(nil, err) {
					return
				}
				continue
			}
			if line.Blank() {
				continue
			}
			decoder.ResetBytes(pyjson.Standard(line.Bytes))
			doc, err := readRecord(&decoder, fields)
			if err != nil && first {
				if err := checkPlain(string(line.Bytes)); err != nil {
					yield(nil, fmt.Errorf("%s: %w", name, err))
					return
				}
			}
			first = false
			if err != nil {
				err = &RecordError{name, line.Number, err}
			} else if doc.ID == "" {
				doc.ID = RecordID(name, line.Number)
			}
			if !yield(doc, err) {
				return
			}
		}
	}
}

func documentID(path string) string { return strings.TrimSuffix(filepath.Base(path), ".gz") }

func readRecord(d *jx.Decoder, fields Fields) (*data.Document, error) {
	if d.Next() != jx.Object {
		return nil, errors.New(`not a JSON object: JSON Lines has one {"id": ..., "text": ...} on each line`)
	}
	var r record
	if err := d.Obj(r.add); err != nil {
		return nil, fmt.Errorf("invalid JSON (%s): each record must be whole on one line", pyjson.Cause(err))
	}
	if !errors.Is(d.Skip(), io.EOF) {
		return nil, errors.New("more follows the JSON object: put one record on each line")
	}
	return r.document(fields)
}

// record is the members of a JSON object.
type record struct {
	keys   []string
	kinds  []jx.Type
	values []string // a string's content, nothing for null, and otherwise JSON
}

func (r *record) add(d *jx.Decoder, key string) (err error) {
	kind, value := d.Next(), ""
	switch kind {
	case jx.String:
		value, err = d.Str()
	case jx.Null:
		err = d.Null()
	default:
		var raw jx.Raw
		raw, err = d.Raw()
		value = strings.TrimSpace(raw.String())
	}
	r.keys, r.kinds, r.values = append(r.keys, key), append(r.kinds, kind), append(r.values, value)
	return err
}

func (r *record) document(fields Fields) (*data.Document, error) {
	const keysShown = 12
	shown := r.keys[:min(len(r.keys), keysShown)]
	id, text := fields.IDColumn(r.keys), fields.TextColumn(r.keys)
	var doc data.Document
	for i, kind := range r.kinds {
		if i == text && kind != jx.String || i == id && kind != jx.String && kind != jx.Number && kind != jx.Null {
			return nil, fmt.Errorf("field %q is a JSON %s: it must be a string", r.keys[i], kind)
		}
		if i == id {
			doc.ID = r.values[i]
		} else if i != text {
			doc.Fields = append(doc.Fields, data.Field{Name: r.keys[i], Value: r.values[i], JSON: kind != jx.String})
		}
	}
	switch {
	case text < 0:
		return nil, fmt.Errorf("no field %q among %.40q: name the field that holds the text with --text-field",
			fields.TextName(), shown)
	case doc.ID == "" && fields.NamesID():
		return nil, fmt.Errorf("no value for field %q among %.40q: name the field that holds the ID", fields.ID, shown)
	}
	doc.Text = r.values[text]
	return &doc, nil
}
