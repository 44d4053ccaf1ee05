package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"sync"
	"time"

	"github.com/hence/hence/internal/files"
)

// freeBytes is how much of a body is read without a claim on the room, and the size of each claim after that.
const freeBytes = 64 << 10

// claim is the memory that one request holds. It grows as the body arrives, so
// a stalled client holds only what it has sent.
type claim struct {
	*server
	held     int64
	reserved bool
}

// grow takes room for the next piece. When none is left, requests finish one at
// a time in the reserve: if they all waited for room, half read, none would get any.
func (c *claim) grow(ctx context.Context, w http.ResponseWriter) error {
	if c.reserved {
		return nil
	}
	if c.room.TryAcquire(freeBytes) {
		c.held += freeBytes
		return nil
	}
	if err := acquire(ctx, c.reserve); err != nil {
		return err
	}
	c.reserved = true
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(transferTimeout)) // the wait is not the client's
	return nil
}

func (c *claim) release() {
	c.room.Release(c.held)
	if c.reserved {
		c.reserve.Release(1)
	}
}

// readBody returns the body as UTF-8, inflated.
func (c *claim) readBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	source, err := files.Inflate(http.MaxBytesReader(nil, r.Body, c.MaxBody))
	var body bytes.Buffer
	for err == nil && int64(body.Len()) <= c.MaxBody {
		_, err = io.CopyN(&body, source, freeBytes)
		if err == nil {
			err = c.grow(r.Context(), w)
		}
	}
	switch {
	case int64(body.Len()) > c.MaxBody || errors.As(err, new(*http.MaxBytesError)):
		return nil, c.tooLarge()
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, refuse(http.StatusRequestTimeout, "the body did not arrive within %v", transferTimeout)
	case !errors.Is(err, io.EOF):
		return nil, fmt.Errorf("reading the body: %w", err)
	}
	text, err := io.ReadAll(files.Text(&body))
	if bytes.HasPrefix(text, []byte("\x1f\x8b")) {
		return nil, refuse(http.StatusUnsupportedMediaType, "the body is gzipped twice: compress it once")
	}
	return text, err
}

func (s *server) tooLarge() error {
	return refuse(http.StatusRequestEntityTooLarge,
		"the body is larger than the limit of %d bytes: send it in parts, or raise --max-body", s.MaxBody)
}

var errForm = refuse(http.StatusUnsupportedMediaType,
	"the body is a form: send the text itself, as curl --data-binary @FILE does")

// formPattern tells a form from the text that curl sends under the same content
// type: NAME=VALUE or encoded words, without white space, or an unencoded text=VALUE.
var formPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[\w.%\[\]-]+=\S*|[\w.~*%-]*(?:\+|%20)[\w.~*%+-]*)\s*$|^(?:[\w-]+=\S*&)?text=`)
})

// drain takes what is left of a body after the answer has gone. Clients that
// read only when they have sent everything would otherwise see a broken pipe.
func drain(w http.ResponseWriter, r *http.Request) {
	controller := http.NewResponseController(w)
	if controller.Flush() == nil {
		_, _ = io.Copy(io.Discard, r.Body) // the read deadline ends it
	}
}
