package syntax

import (
	"slices"
	"sync"

	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/hashtable"
	"github.com/hence/hence/lexical"
)

// keySet numbers a set of keys by their order.
type keySet struct {
	keys  []lexical.Key
	table func() hashtable.Table // made at first use, as a document that comes parsed needs none
}

func newKeySet(keys []lexical.Key) keySet {
	slices.Sort(keys)
	return keySetOf(slices.Compact(keys))
}

func keySetOf(sorted []lexical.Key) keySet {
	return keySet{sorted, sync.OnceValue(func() hashtable.Table {
		table := hashtable.New(len(sorted))
		for row, key := range sorted {
			table.Add(uint64(key), row)
		}
		return table
	})}
}

func (s *keySet) find(key lexical.Key) (int, bool) { return s.table().Find(uint64(key), len(s.keys)) }

func (s *keySet) put(w *blob.Writer) {
	blob.Put(w, s.keys)
	blob.Put(w, []uint32(nil))
}

func getKeySet(r *blob.Reader) keySet {
	keys := blob.Get[lexical.Key](r)
	blob.Get[uint32](r) // release 0.1.0 stored a table of its own here
	r.Require(len(keys) <= hashtable.MaxRows)
	return keySetOf(keys)
}
