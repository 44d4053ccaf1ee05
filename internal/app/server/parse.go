package server

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/internal/files"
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
	size := r.ContentLength
	if size > s.MaxBody {
		return s.tooLarge()
	}
	if size < 0 || r.Header.Get("Content-Encoding") != "" {
		size = s.MaxBody
	}
	defer s.requests.Add(-1)
	if s.requests.Add(1) > maxRequests {
		return errBusy
	}
	if err := acquire(r.Context(), s.room, size); err != nil {
		return err
	}
	defer s.room.Release(size)
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(transferTimeout)) // the wait for room is not the client's
	body, err := s.readBody(r, size)
	if err != nil {
		return err
	}
	answer, masked, err := s.answer(r.Context(), q, body)
	if err != nil {
		return err
	}
	if masked > 0 {
		w.Header().Set("Hence-Masked-Documents", strconv.Itoa(masked))
	}
	send(w, http.StatusOK, mediaTypes[q.output.Name], answer)
	return nil
}

func acquire(ctx context.Context, resource *semaphore.Weighted, amount int64) error {
	ctx, cancel := context.WithTimeout(ctx, queueTimeout)
	defer cancel()
	if resource.Acquire(ctx, amount) != nil {
		return errBusy
	}
	return nil
}

func (s *server) tooLarge() error {
	return refuse(http.StatusRequestEntityTooLarge, "the body is larger than the limit of %d bytes: send it in parts, or raise --max-body", s.MaxBody)
}

// readBody reads at most the room that the request holds. Only a declared gzip body has room to be inflated.
func (s *server) readBody(r *http.Request, room int64) ([]byte, error) {
	source, err := files.Inflate(http.MaxBytesReader(nil, r.Body, s.MaxBody))
	var body []byte
	if err == nil {
		body, err = io.ReadAll(io.LimitReader(source, room+1))
	}
	switch size := int64(len(body)); {
	case size > s.MaxBody || errors.As(err, new(*http.MaxBytesError)):
		return nil, s.tooLarge()
	case size > room:
		return nil, refuse(http.StatusUnsupportedMediaType, "the body is gzipped: say so with the header Content-Encoding: gzip")
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, refuse(http.StatusRequestTimeout, "the body did not arrive within %v", transferTimeout)
	case err != nil:
		return nil, fmt.Errorf("reading the body: %w", err)
	}
	return body, nil
}

// answer returns the relations of every document in a body, and how many documents were masked.
func (s *server) answer(ctx context.Context, q *query, body []byte) (relations []byte, masked int, err error) {
	if err := acquire(ctx, s.cores, 1); err != nil {
		return nil, 0, err
	}
	defer s.cores.Release(1)
	format, source, err := q.open(body)
	if err != nil {
		return nil, 0, err
	}
	var written bytes.Buffer
	out := q.output.New(&written, formats.WriteOptions{Title: q.id})
	seen := map[string]bool{}
	for doc, err := range (formats.Reader{From: format, Fields: q.fields}).Stream(source, bodyName) {
		if err != nil {
			return nil, 0, err
		}
		if q.id != "" {
			doc.ID = q.id
		}
		switch {
		case ctx.Err() != nil:
			return nil, 0, ctx.Err()
		case seen[doc.ID]:
			return nil, 0, fmt.Errorf("two documents have the DocID %.80q: rename one, or send them apart", doc.ID)
		case len(doc.ID) > maxID:
			return nil, 0, fmt.Errorf("DocID %.40q… is longer than %d bytes: shorten it", doc.ID, maxID)
		}
		if seen[doc.ID] = true; doc.Masked() {
			masked++
			continue
		}
		if err := q.parser.Parse(doc); err != nil {
			return nil, 0, err
		}
		if err := out.Add(doc); err != nil {
			return nil, 0, err
		}
	}
	err = out.Close()
	return written.Bytes(), masked, err
}

// maxID keeps an answer in proportion to its request: every relation repeats the DocID.
const maxID = 1024

// open settles a body's format. One JSON value may span lines, and may be a
// document of a parses file without its ID.
func (q *query) open(body []byte) (formats.Input, io.Reader, error) {
	body, err := io.ReadAll(files.Text(bytes.NewReader(body)))
	if err != nil {
		return "", nil, err
	}
	if compact := new(bytes.Buffer); q.format != formats.Text && json.Compact(compact, body) == nil && compact.Bytes()[0] == '{' {
		if body = compact.Bytes(); bytes.HasPrefix(body, []byte(`{"sentences":[`)) {
			body = slices.Concat([]byte(`{"`+bodyName+`":`), body, []byte("}"))
		}
	}
	format := q.format
	if format == formats.Auto {
		format = formats.Detect(bodyName, bufio.NewReader(bytes.NewReader(body)))
		if format == formats.Text && q.isJSON {
			format = formats.JSONL
		}
	}
	return format, bytes.NewReader(body), nil
}
