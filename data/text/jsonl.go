package text

import (
	"cmp"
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

// Fields names the keys of a JSON Lines record. Empty names mean "id" and "text".
type Fields struct{ ID, Text string }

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
				doc.ID = fmt.Sprintf("%s:%d", documentID(name), line.Number)
			}
			if !yield(doc, err) {
				return
			}
		}
	}
}

func documentID(path string) string { return strings.TrimSuffix(filepath.Base(path), ".gz") }

func readRecord(d *jx.Decoder, fields Fields) (*data.Document, error) {
	const keysShown = 12
	idKey, textKey := cmp.Or(fields.ID, "id"), cmp.Or(fields.Text, "text")
	var (
		doc       data.Document
		hasText   bool
		wrongType error
		keys      []string
	)
	if d.Next() != jx.Object {
		return nil, errors.New(`not a JSON object: JSON Lines has one {"id": ..., "text": ...} on each line`)
	}
	err := d.Obj(func(d *jx.Decoder, key string) (err error) {
		if len(keys) < keysShown {
			keys = append(keys, key)
		}
		switch kind := d.Next(); {
		case key == textKey && kind == jx.String:
			doc.Text, err = d.Str()
			hasText = true
			return err
		case key == idKey && kind == jx.String:
			doc.ID, err = d.Str()
			return err
		case key == idKey && kind == jx.Number:
			number, err := d.Num()
			doc.ID = number.String()
			return err
		case key == textKey, key == idKey && kind != jx.Null:
			wrongType = fmt.Errorf("field %q is a JSON %s: it must be a string", key, kind)
		}
		return d.Skip()
	})
	switch {
	case err != nil:
		return nil, fmt.Errorf("invalid JSON (%s): each record must be whole on one line", pyjson.Cause(err))
	case !errors.Is(d.Skip(), io.EOF):
		return nil, errors.New("more follows the JSON object: put one record on each line")
	case wrongType != nil:
		return nil, wrongType
	case !hasText:
		return nil, fmt.Errorf("no field %q among %.40q: name the field that holds the text", textKey, keys)
	case doc.ID == "" && idKey != "id":
		return nil, fmt.Errorf("no value for field %q among %.40q: name the field that holds the ID", idKey, keys)
	}
	return &doc, nil
}
