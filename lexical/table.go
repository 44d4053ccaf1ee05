package lexical

import (
	"slices"

	"github.com/hence/hence/internal/blob"
)

const (
	rowBits = 24
	rowMask = 1<<rowBits - 1

	// MaxWords is the most words that a set of clusters or vectors can hold.
	MaxWords = rowMask - 1
)

// table maps keys to row numbers by linear probing. A slot holds the top 40
// bits of a key above its row number plus one; the low 32 bits choose the slot.
type table []uint64

func newTable(words int) table { return make(table, words+words/2+1) }

// slot returns where a key is, or else where it belongs.
func (t table) slot(key Key) *uint64 {
	i := int(uint64(uint32(key)) * uint64(len(t)) >> 32)
	for t[i] != 0 && (t[i]^uint64(key))>>rowBits != 0 {
		i++
		if i == len(t) {
			i = 0
		}
	}
	return &t[i]
}

// add keeps the first row that a key is given.
func (t table) add(key Key, row int) {
	if slot := t.slot(key); *slot == 0 {
		*slot = uint64(key)&^rowMask | uint64(row+1)
	}
}

// find returns a key's row. It is safe on any table that getTable accepts.
func (t table) find(key Key, rows int) (int, bool) {
	if len(t) == 0 {
		return 0, false
	}
	row := int(*t.slot(key)&rowMask) - 1
	return row, uint(row) < uint(rows)
}

func (t table) words() int {
	n := 0
	for _, slot := range t {
		if slot != 0 {
			n++
		}
	}
	return n
}

func getTable(r *blob.Reader) table {
	t := table(blob.Get[uint64](r))
	r.Require(len(t) == 0 || slices.Contains(t, 0)) // or else a search would not end
	return t
}
