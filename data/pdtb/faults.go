package pdtb

import (
	"fmt"
	"maps"
	"slices"
	"sync"
)

// Faults counts what was left out of a corpus or changed, by kind. The zero
// value is ready, and it is safe for concurrent use.
type Faults struct {
	mutex sync.Mutex
	kinds map[string]tally
}

type tally struct {
	count   int
	example string
}

func (f *Faults) add(kind, where string) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.kinds == nil {
		f.kinds = map[string]tally{}
	}
	t := f.kinds[kind]
	if t.count++; t.count == 1 || where < t.example { // the same example in any order of work
		t.example = where
	}
	f.kinds[kind] = t
}

// Lines describes each kind of fault, with its count and one example.
func (f *Faults) Lines() (lines []string) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for _, kind := range slices.Sorted(maps.Keys(f.kinds)) {
		lines = append(lines, fmt.Sprintf("%s: %d, such as %s", kind, f.kinds[kind].count, f.kinds[kind].example))
	}
	return lines
}
