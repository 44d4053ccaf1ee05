// Package parallel shares work among the processors, with results that do not
// depend on how many there are.
package parallel

import (
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls work(i) for each i below n, on all processors.
func For(n int, work func(i int)) { ForThreads(runtime.GOMAXPROCS(0), n, work) }

// ForThreads is For on at most so many processors.
func ForThreads(threads, n int, work func(i int)) {
	var next atomic.Int64
	drain := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			work(i)
		}
	}
	var workers sync.WaitGroup
	for range min(threads, n) - 1 {
		workers.Go(drain)
	}
	drain()
	workers.Wait()
}

// Map yields work(item) for each item, in order, while it works a few items
// ahead on all processors. An item's error is passed on in its place.
func Map[In, Out any](items iter.Seq2[In, error], work func(In) (Out, error)) iter.Seq2[Out, error] {
	type result struct {
		out Out
		err error
	}
	return func(yield func(Out, error) bool) {
		threads := runtime.GOMAXPROCS(0)
		ordered := make(chan chan result, 4*threads)
		busy := make(chan struct{}, threads)
		stopped := make(chan struct{})
		defer close(stopped)
		go func() {
			defer close(ordered)
			for item, err := range items {
				done := make(chan result, 1)
				select {
				case ordered <- done:
				case <-stopped:
					return
				}
				if err != nil {
					done <- result{err: err}
					continue
				}
				busy <- struct{}{}
				go func() {
					out, err := work(item)
					done <- result{out, err}
					<-busy
				}()
			}
		}()
		for done := range ordered {
			if r := <-done; !yield(r.out, r.err) {
				return
			}
		}
	}
}
