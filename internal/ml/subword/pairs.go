package subword

import (
	"math/bits"

	"github.com/hence/hence/internal/blob"
)

// none stands where there is no id, node or position.
const none = -1

// pair is the key of a pairTable. Neither number is negative.
type pair struct{ first, second int32 }

// entry is what a pairTable holds for a pair: a number whose meaning is the user's, and the id of a piece or none.
type entry struct{ number, id int32 }

// pairTable is a hash table in one array, so that a stored one is used where it lies. A slot holds a pair and its
// entry. Stored models depend on the hash.
type pairTable []int32

const slotSize = 4

// newPairTable returns a table with room for n pairs.
func newPairTable(n int) pairTable {
	table := make(pairTable, (2*n+1)*slotSize)
	for i := range table {
		table[i] = none
	}
	return table
}

// slot returns the slot that holds key, or else the free one where it belongs.
func (t pairTable) slot(key pair) []int32 {
	hash := (uint64(key.first)<<32 | uint64(key.second)) * 0x9e3779b97f4a7c15
	home, _ := bits.Mul64(hash, uint64(len(t)/slotSize))
	for at := int(home) * slotSize; ; at += slotSize {
		if at == len(t) {
			at = 0
		}
		slot := t[at : at+slotSize]
		if slot[0] == none || (pair{slot[0], slot[1]}) == key {
			return slot
		}
	}
}

func (t pairTable) set(key pair, value entry) {
	copy(t.slot(key), []int32{key.first, key.second, value.number, value.id})
}

func (t pairTable) get(key pair) (value entry, found bool) {
	slot := t.slot(key)
	return entry{slot[2], slot[3]}, slot[0] != none
}

// readPairTable reads a table whose ids must lie from lowest up to, but not including, size.
func readPairTable(r *blob.Reader, lowest int32, size int) pairTable {
	table := pairTable(blob.Get[int32](r))
	hasFreeSlot := false // without one, a search might not end
	for rest := table; len(rest) >= slotSize; rest = rest[slotSize:] {
		if rest[0] == none {
			hasFreeSlot = true
		} else {
			r.Require(rest[3] >= lowest && int(rest[3]) < size)
		}
	}
	r.Require(hasFreeSlot && len(table)%slotSize == 0)
	return table
}
