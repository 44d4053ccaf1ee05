package hashtable

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPerfectFindsItsKeysAndFewOthers(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, n := range []int{0, 1, 7, 20000} {
		keys, others := make([]uint64, n), make([]uint64, 20000)
		for _, list := range [][]uint64{keys, others} {
			for i := range list {
				list[i] = random.Uint64()
			}
		}
		table, rows := NewPerfect(keys)
		found := table.Find(nil, keys)
		if !slices.EqualFunc(found, rows, func(a int32, b int) bool { return int(a) == b }) ||
			len(slices.Compact(slices.Sorted(slices.Values(rows)))) != n {
			t.Errorf("%d keys do not have a row each", n)
		}
		if strays := len(table.Find(nil, others)); strays > 5 {
			t.Errorf("%d unknown keys were found among %d", strays, n)
		}
	}
}
