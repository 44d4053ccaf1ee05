package text

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"

	"github.com/go-faster/jx"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/pyjson"
)

// ReadJSON is ReadLines that also takes a JSON array of records or strings, one
// item at a time. An item without an ID is called NAME:N, where the first is 1.
func ReadJSON(r io.Reader, name string, fields Fields) iter.Seq2[*data.Document, error] {
	return func(yield func(*data.Document, error) bool) {
		buffered := bufio.NewReader(r)
		if !startsArray(buffered) {
			ReadLines(buffered, name, fields)(yield)
			return
		}
		items := &arrayItems{source: buffered, line: 1}
		for number := 1; ; number++ {
			item, line, err := items.next()
			if errors.Is(err, io.EOF) {
				return
			}
			if err != nil {
				yield(nil, fmt.Errorf("%s:%d: %w", name, line, err))
				return
			}
			doc, err := readItem(item, fields)
			if err != nil {
				err = &RecordError{name, line, fmt.Errorf("item %d: %w", number, err)}
			} else if doc.ID == "" {
				doc.ID = RecordID(name, number)
			}
			if !yield(doc, err) {
				return
			}
		}
	}
}

func startsArray(r *bufio.Reader) bool {
	for n := 1; ; n++ {
		head, err := r.Peek(n)
		if err != nil || !isSpace(head[n-1]) {
			return err == nil && head[n-1] == '['
		}
	}
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

func readItem(item []byte, fields Fields) (*data.Document, error) {
	record := files.Decode(item)
	if item[0] == '"' {
		record = "{" + strconv.Quote(fields.TextName()) + ":" + record + "}"
	} else if item[0] != '{' {
		return nil, fmt.Errorf("%.40q is neither a record nor a string", record)
	}
	return readRecord(jx.DecodeBytes(pyjson.Standard([]byte(record))), fields)
}

// arrayItems finds where items end without reading them, so that a bad one costs only itself.
// One array may follow another, as where files were joined.
type arrayItems struct {
	source *bufio.Reader
	line   int
	depth  int
	item   []byte
}

// next returns an item and its first line. The bytes are valid until the next call.
func (a *arrayItems) next() (item []byte, line int, err error) {
	a.item = a.item[:0]
	var inString, escaped bool
	for len(a.item) <= files.MaxText {
		c, err := a.source.ReadByte()
		if errors.Is(err, io.EOF) && a.depth > 0 {
			err = errors.New("the JSON array is cut short: it lacks its closing ]")
		}
		if err != nil {
			return nil, a.line, err
		}
		if c == '\n' {
			a.line++
		}
		switch {
		case inString:
			inString, escaped = escaped || c != '"', !escaped && c == '\\'
		case isSpace(c) && len(a.item) == 0:
			continue
		case a.depth == 0 && c != '[':
			return nil, a.line, errors.New("more follows the JSON array: if this is prose, add --from text")
		case a.depth == 0:
			a.depth++
			continue
		case a.depth == 1 && (c == ',' || c == ']'):
			if c == ']' {
				a.depth--
			}
			if len(a.item) == 0 {
				continue
			}
			return a.item, line, nil
		case c == '"':
			inString = true
		case c == '{' || c == '[':
			a.depth++
		case a.depth > 1 && (c == '}' || c == ']'):
			a.depth--
		}
		if len(a.item) == 0 {
			line = a.line
		}
		a.item = append(a.item, c)
	}
	return nil, line, files.ErrTooLarge
}
