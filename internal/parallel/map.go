package parallel

import (
	"context"
	"iter"
	"runtime"
)

// Each yields the items of a slice in the form that Map takes.
func Each[T any](items []T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}
}

// Map is MapContext on all processors, to the end of the items.
func Map[In, Out any](items iter.Seq2[In, error], work func(In) (Out, error)) iter.Seq2[Out, error] {
	return MapContext(context.Background(), runtime.GOMAXPROCS(0), items,
		func(_ context.Context, item In) (Out, error) { return work(item) })
}

// MapContext yields work(item) for each item, in order, while it works a few
// items ahead on so many threads. An item's error is passed on in its place. If
// the context ends, its error is the last thing yielded. Work that is under way
// when the loop ends is cancelled and waited for.
func MapContext[In, Out any](
	ctx context.Context, threads int, items iter.Seq2[In, error], work func(context.Context, In) (Out, error),
) iter.Seq2[Out, error] {
	return func(yield func(Out, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		q := queue[In, Out]{make(chan chan result[Out], 4*threads), make(chan struct{}, threads), work}
		defer q.wait()
		defer cancel()
		go q.fill(ctx, items)
		for {
			r, ok := q.next(ctx)
			if err := ctx.Err(); err != nil {
				yield(*new(Out), err)
				return
			}
			if !ok || !yield(r.out, r.err) {
				return
			}
		}
	}
}

type result[Out any] struct {
	out Out
	err error
}

// queue holds the results to come, in order.
type queue[In, Out any] struct {
	ordered chan chan result[Out]
	busy    chan struct{} // a place for each thread
	work    func(context.Context, In) (Out, error)
}

func (q *queue[In, Out]) fill(ctx context.Context, items iter.Seq2[In, error]) {
	defer close(q.ordered)
	for item, err := range items {
		done := make(chan result[Out], 1)
		if !send(ctx, q.ordered, done) {
			return
		}
		if err != nil {
			done <- result[Out]{err: err}
			continue
		}
		if !send(ctx, q.busy, struct{}{}) {
			return
		}
		go func() {
			out, err := q.work(ctx, item)
			done <- result[Out]{out, err}
			<-q.busy
		}()
	}
}

func (q *queue[In, Out]) next(ctx context.Context) (r result[Out], ok bool) {
	if done, ok := receive(ctx, q.ordered); ok {
		return receive(ctx, done)
	}
	return r, false
}

// wait takes every thread's place, so that no work is running or can start.
func (q *queue[In, Out]) wait() {
	for range cap(q.busy) {
		q.busy <- struct{}{}
	}
}

func send[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}

func receive[T any](ctx context.Context, from <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-from:
	case <-ctx.Done():
	}
	return value, ok
}
