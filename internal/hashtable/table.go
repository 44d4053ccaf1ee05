// Package hashtable maps hashed keys to row numbers, in arrays that are stored
// in a model and used in place. A Table all but never errs. A Perfect is a
// quarter of the size and faster, for features, where a rare error does no harm.
package hashtable

import (
	"slices"

	"github.com/hence/hence/internal/blob"
)

const (
	rowBits = 24
	rowMask = 1<<rowBits - 1

	// MaxRows is the most rows that a Table can number.
	MaxRows = rowMask - 1
)

// Table maps keys to row numbers by linear probing. A slot holds the top 40
// bits of a key above its row number plus one; the low 32 bits choose the slot.
type Table []uint64

// New returns an empty table with room for so many keys.
func New(keys int) Table { return make(Table, keys+keys/2+1) }

// slot returns where a key is, or else where it belongs.
func (t Table) slot(key uint64) *uint64 {
	i := int(uint64(uint32(key)) * uint64(len(t)) >> 32)
	for t[i] != 0 && (t[i]^key)>>rowBits != 0 {
		i++
		if i == len(t) {
			i = 0
		}
	}
	return &t[i]
}

// Add keeps the first row that a key is given.
func (t Table) Add(key uint64, row int) {
	if slot := t.slot(key); *slot == 0 {
		*slot = key&^rowMask | uint64(row+1)
	}
}

// Find returns a key's row. It is safe on any table that Read accepts.
func (t Table) Find(key uint64, rows int) (int, bool) {
	if len(t) == 0 {
		return 0, false
	}
	row := int(*t.slot(key)&rowMask) - 1
	return row, uint(row) < uint(rows)
}

// Len returns the number of keys.
func (t Table) Len() int {
	n := 0
	for _, slot := range t {
		if slot != 0 {
			n++
		}
	}
	return n
}

// Read reads a table that blob.Put wrote.
func Read(r *blob.Reader) Table {
	t := Table(blob.Get[uint64](r))
	r.Require(len(t) == 0 || slices.Contains(t, 0)) // or else a search would not end
	return t
}
