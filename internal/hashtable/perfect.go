package hashtable

import (
	"cmp"
	"math"
	"slices"

	"github.com/hence/hence/internal/blob"
)

// Perfect is a perfect hash from keys to rows ("hash and
// displace"). A lookup has no branch, so the processor overlaps the cache misses
// of a whole vector. One unknown key in 65,536 is taken for a known one.
type Perfect struct {
	shifts []uint16 // for each bucket, what puts its keys in free rows
	checks []uint16 // for each row, 16 bits of its key
}

// Rows returns the number of rows, a few of which no key has.
func (t *Perfect) Rows() int { return len(t.checks) }

func (t *Perfect) bucket(key uint64) int { return int((key >> 32) * uint64(len(t.shifts)) >> 32) }

func (t *Perfect) row(key uint64, shift uint16) int {
	return int(((key ^ uint64(shift)*0x9e3779b97f4a7c15) * 0xd6e8feb86659fd93 >> 32) * uint64(len(t.checks)) >> 32)
}

// Find fills rows with those of the keys that the table holds, and returns them.
func (t *Perfect) Find(rows []int32, keys []uint64) []int32 {
	rows = slices.Grow(rows[:0], len(keys))[:len(keys)]
	found := 0
	for _, key := range keys {
		row := t.row(key, t.shifts[t.bucket(key)])
		rows[found] = int32(row)
		hit := 0
		if t.checks[row] == uint16(key) {
			hit = 1 // compiles without a branch
		}
		found += hit
	}
	return rows[:found]
}

// NewPerfect places distinct keys and returns the row of each.
func NewPerfect(keys []uint64) (Perfect, []int) {
	for size := len(keys) + len(keys)/32 + 1; ; size += size/8 + 1 {
		t := Perfect{make([]uint16, len(keys)/3+1), make([]uint16, size)}
		if rows, ok := t.place(keys); ok {
			return t, rows
		}
	}
}

func (t *Perfect) place(keys []uint64) ([]int, bool) {
	buckets := make([][]int32, len(t.shifts))
	for i, key := range keys {
		buckets[t.bucket(key)] = append(buckets[t.bucket(key)], int32(i))
	}
	// Large buckets go first, while most rows are free.
	slices.SortStableFunc(buckets, func(a, b []int32) int { return cmp.Compare(len(b), len(a)) })
	rows, taken := make([]int, len(keys)), make([]bool, len(t.checks))
	fits := func(bucket []int32, shift uint16) bool {
		for n, i := range bucket {
			rows[i] = t.row(keys[i], shift)
			if taken[rows[i]] {
				for _, placed := range bucket[:n] {
					taken[rows[placed]] = false
				}
				return false
			}
			taken[rows[i]] = true
		}
		return true
	}
	for _, bucket := range buckets {
		var shift uint16
		for ; !fits(bucket, shift); shift++ {
			if shift == math.MaxUint16 {
				return nil, false
			}
		}
		for _, i := range bucket {
			t.shifts[t.bucket(keys[i])], t.checks[rows[i]] = shift, uint16(keys[i])
		}
	}
	return rows, true
}

// Write adds the table to a part.
func (t *Perfect) Write(w *blob.Writer) {
	blob.Put(w, t.shifts)
	blob.Put(w, t.checks)
}

// ReadPerfect reads what Write wrote.
func ReadPerfect(r *blob.Reader) Perfect {
	t := Perfect{blob.Get[uint16](r), blob.Get[uint16](r)}
	r.Require(len(t.shifts) > 0 && len(t.checks) > 0)
	return t
}
