// Package parallel shares work among the processors, with results that do not
// depend on how many there are.
package parallel

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// For calls work(i) for each i below n, on all processors.
func For(n int, work func(i int)) { ForThreads(runtime.GOMAXPROCS(0), n, work) }

// ForThreads is For on at most so many processors. A panic in any of them, or
// a fault in a mapped file, becomes a panic of the caller once all have stopped.
func ForThreads(threads, n int, work func(i int)) {
	if min(threads, n) <= 1 {
		for i := range n {
			work(i)
		}
		return
	}
	var next atomic.Int64
	var failure atomic.Pointer[Panic]
	drain := func() {
		defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
		defer func() {
			if value := recover(); value != nil {
				failure.CompareAndSwap(nil, &Panic{value, debug.Stack()})
			}
		}()
		for i := int(next.Add(1)) - 1; i < n && failure.Load() == nil; i = int(next.Add(1)) - 1 {
			work(i)
		}
	}
	var workers sync.WaitGroup
	for range min(threads, n) - 1 {
		workers.Go(drain)
	}
	drain()
	workers.Wait()
	if p := failure.Load(); p != nil {
		panic(p)
	}
}

// Try is ForThreads for work that may fail. It returns the error of the lowest i that has one.
func Try(threads, n int, work func(i int) error) error {
	failures := make([]error, n)
	ForThreads(threads, n, func(i int) { failures[i] = work(i) })
	return cmp.Or(failures...)
}

// Panic is a worker's panic, as ForThreads passes it on.
type Panic struct {
	Value any
	Stack []byte
}

func (p *Panic) Error() string { return fmt.Sprintf("%v\n\n%s", p.Value, p.Stack) }
