package syntax

import (
	"slices"

	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/lexical"
)

// index numbers a set of keys by their order. Keys are hashes, so their top bits say where to look.
type index struct {
	keys   []lexical.Key
	starts []uint32 // the first key of each bucket, then the number of keys
}

func newIndex(keys []lexical.Key) index {
	slices.Sort(keys)
	x := index{keys: slices.Compact(keys)}
	x.starts = make([]uint32, len(x.keys)/2+2)
	for _, key := range x.keys {
		x.starts[x.bucket(key)+1]++
	}
	for i := 1; i < len(x.starts); i++ {
		x.starts[i] += x.starts[i-1]
	}
	return x
}

func (x *index) bucket(key lexical.Key) uint64 {
	return uint64(key>>32) * uint64(len(x.starts)-1) >> 32
}

func (x *index) find(key lexical.Key) (int, bool) {
	bucket := x.bucket(key)
	for i := int(x.starts[bucket]); i < min(int(x.starts[bucket+1]), len(x.keys)); i++ {
		if x.keys[i] == key {
			return i, true
		}
	}
	return 0, false
}

func (x *index) put(w *blob.Writer) {
	blob.Put(w, x.keys)
	blob.Put(w, x.starts)
}

func getIndex(r *blob.Reader) index {
	x := index{blob.Get[lexical.Key](r), blob.Get[uint32](r)}
	r.Require(len(x.starts) >= 2)
	return x
}
