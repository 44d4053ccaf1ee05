package server

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/semaphore"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/internal/pyjson"
)

// bodyName is what the command line calls standard input, so that both give the same DocIDs.
const bodyName = "stdin"

// parse reads the body before it takes a core, and frees the core before it
// answers, so that a slow client keeps no other from being parsed.
func (s *server) parse(w http.ResponseWriter, r *http.Request) error {
	q, err := readQuery(r, s.Model)
	if err != nil {
		return err
	}
	if r.ContentLength > s.MaxBody {
		return s.tooLarge()
	}
	defer s.requests.Add(-1)
	if s.requests.Add(1) > maxRequests {
		return errBusy
	}
	memory := &claim{server: s}
	defer memory.release()
	body, err := memory.readBody(w, r)
	if err != nil {
		return err
	}
	answer, masked, err := s.answer(r.Context(), q, body)
	if err != nil {
		return err
	}
	w.Header()["Hence-Warning"] = q.warnings
	if masked > 0 {
		w.Header().Set("Hence-Masked-Documents", strconv.Itoa(masked))
	}
	send(w, http.StatusOK, mediaTypes[q.output.Name], answer)
	return nil
}

func acquire(ctx context.Context, resource *semaphore.Weighted) error {
	ctx, cancel := context.WithTimeout(ctx, queueTimeout)
	defer cancel()
	if resource.Acquire(ctx, 1) != nil {
		return errBusy
	}
	return nil
}

// answer returns the relations of every document in a body, and how many documents were masked.
func (s *server) answer(ctx context.Context, q *query, body []byte) (relations []byte, masked int, err error) {
	if err := acquire(ctx, s.cores); err != nil {
		return nil, 0, err
	}
	defer s.cores.Release(1)
	docs, err := q.documents(body)
	if err != nil {
		return nil, 0, err
	}
	var written bytes.Buffer
	out := q.output.New(&written, formats.WriteOptions{Title: q.id})
	for doc, err := range q.parser.ParseAll(ctx, docs) {
		switch {
		case err != nil:
		case doc.Masked():
			masked++
		default:
			err = out.Add(doc)
		}
		if err != nil {
			return nil, 0, err
		}
	}
	err = out.Close()
	return written.Bytes(), masked, err
}

// documents reads a body. One JSON value may span lines, and may be a document of a parses file without its ID.
func (q *query) documents(body []byte) (formats.Documents, error) {
	reader := formats.Reader{From: q.format, Lines: q.lines, Fields: q.fields, Note: q.warn}
	if q.format == formats.Auto && q.isForm && formPattern().Match(body) {
		return nil, errForm
	}
	if q.format != formats.Text && bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")) {
		body = onOneLine(body)
	}
	if q.format == formats.Auto && q.isJSON && formats.Detect(bodyName, bufio.NewReader(bytes.NewReader(body))) == formats.Text {
		reader.From = formats.JSONL
	}
	return reader.Distinct(q.named(reader.Stream(bytes.NewReader(body), bodyName))), nil
}

// warn keeps a message for a header, which has only ASCII.
func (q *query) warn(message string) {
	quoted := strconv.QuoteToASCII(message)
	q.warnings = append(q.warnings, strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`))
}

func onOneLine(body []byte) []byte {
	var compact bytes.Buffer
	if json.Compact(&compact, pyjson.Standard(body)) != nil {
		return body
	}
	if bytes.HasPrefix(compact.Bytes(), []byte(`{"sentences":[`)) {
		return slices.Concat([]byte(`{"`+bodyName+`":`), compact.Bytes(), []byte("}"))
	}
	return compact.Bytes()
}

// maxID keeps an answer in proportion to its request: every relation repeats the DocID.
const maxID = 1024

// named gives documents the query's ID, unless it is empty, and refuses those that are too long.
func (q *query) named(docs formats.Documents) formats.Documents {
	return func(yield func(*data.Document, error) bool) {
		for doc, err := range docs {
			if err == nil {
				doc.ID = cmp.Or(q.id, doc.ID)
			}
			if err == nil && q.isText {
				doc.Markup = data.AutoMarkup
			}
			if err == nil && len(doc.ID) > maxID {
				err = fmt.Errorf("DocID %.40q… is longer than %d bytes: shorten it", doc.ID, maxID)
			}
			if !yield(doc, err) {
				return
			}
		}
	}
}
