package hub

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"
)

// transient marks a failure that may pass.
type transient struct{ error }

func (t transient) Unwrap() error { return t.error }

func isTransient(err error) bool {
	_, is := errors.AsType[transient](err)
	return is
}

// maxFailures is how many attempts in a row may get nowhere.
const maxFailures = 5

// firstPause doubles with each failure. Tests shorten it.
var firstPause = time.Second

// retry repeats an attempt while it fails in a way that may pass. One that advanced starts the count again.
func retry(ctx context.Context, attempt func() (advanced bool, err error)) error {
	for failures := 1; ; failures++ {
		advanced, err := attempt()
		if advanced {
			failures = 0
		}
		if !isTransient(err) || failures == maxFailures {
			return err
		}
		if err := sleep(ctx, firstPause<<failures/2); err != nil {
			return err
		}
	}
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(duration):
		return nil
	}
}

// watchedBody is the body of a response. It cancels the request when nothing has arrived for too long, so a slow
// connection may take any time and a stalled one may not.
type watchedBody struct {
	ctx      context.Context // for the request
	cancel   context.CancelCauseFunc
	patience time.Duration
	timer    *time.Timer
	content  io.ReadCloser // nil until the response begins
}

func newWatchedBody(ctx context.Context, patience time.Duration) *watchedBody {
	ctx, cancel := context.WithCancelCause(ctx)
	timer := time.AfterFunc(patience, func() { cancel(fmt.Errorf("nothing arrived for %v", patience)) })
	return &watchedBody{ctx: ctx, cancel: cancel, patience: patience, timer: timer}
}

func (b *watchedBody) Read(buffer []byte) (int, error) {
	b.timer.Reset(b.patience)
	defer b.timer.Stop()
	n, err := b.content.Read(buffer)
	if err != nil && b.ctx.Err() != nil {
		err = context.Cause(b.ctx)
	}
	return n, err
}

func (b *watchedBody) Close() error {
	b.timer.Stop()
	defer b.cancel(nil)
	if b.content == nil {
		return nil
	}
	return b.content.Close()
}
