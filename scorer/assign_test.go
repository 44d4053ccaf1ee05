package scorer

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/hence/hence/internal/testenv"
)

func TestAssignmentIsOptimal(t *testing.T) {
	const columns = 6
	anEdge := rapid.Custom(func(t *rapid.T) edge {
		return edge{rapid.IntRange(0, columns-1).Draw(t, "column"), rapid.Int64Range(1, 9).Draw(t, "weight")}
	})
	aRow := rapid.SliceOfDistinct(anEdge, func(e edge) int { return e.column })
	testenv.Property(t, func(t *rapid.T) {
		for _, edges := range rapid.SliceOfN(rapid.SliceOfN(aRow, 0, 7), 10, 10).Draw(t, "graphs") {
			var total int64
			used := map[int]bool{}
			for row, column := range assign(edges, columns) {
				for _, e := range edges[row] {
					if e.column == column && !used[column] {
						total += e.weight
						used[column] = true
					}
				}
			}
			if best := bestByTrial(edges, 0); total != best {
				t.Fatalf("%v: total %d, want %d", edges, total, best)
			}
		}
	})
}

func bestByTrial(edges [][]edge, used uint) int64 {
	if len(edges) == 0 {
		return 0
	}
	best := bestByTrial(edges[1:], used)
	for _, e := range edges[0] {
		if used&(1<<e.column) == 0 {
			best = max(best, e.weight+bestByTrial(edges[1:], used|1<<e.column))
		}
	}
	return best
}
