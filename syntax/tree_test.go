package syntax

import (
	"math/rand/v2"
	"testing"

	"github.com/hence/hence/internal/ml/kernel"
)

// projective reports whether heads is a tree with one root, in which every head
// is above all the words that its arcs pass over.
func projective(heads []int) bool {
	above := func(head, word int) bool {
		for range heads {
			if word == head {
				return true
			}
			word = heads[word]
		}
		return false
	}
	roots := 0
	for dependent, head := range heads {
		from, to := min(head, dependent), max(head, dependent)
		if head == dependent {
			roots, from, to = roots+1, 0, len(heads)-1
		}
		for word := from; word <= to; word++ {
			if !above(head, word) {
				return false
			}
		}
	}
	return roots == 1
}

func treeScore(arcs kernel.Matrix, heads []int) (sum float32) {
	for dependent, head := range heads {
		sum += arcs.Row(dependent)[head]
	}
	return sum
}

func bestByTrial(arcs kernel.Matrix, heads []int) (best float32) {
	if len(heads) == arcs.Rows {
		if projective(heads) {
			return treeScore(arcs, heads)
		}
		return 0
	}
	for head := range arcs.Rows {
		best = max(best, bestByTrial(arcs, append(heads, head)))
	}
	return best
}

func TestBestTreeMatchesExhaustiveSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var c chart
	for trial := range 120 {
		arcs := kernel.NewMatrix(1+trial%6, 1+trial%6)
		for i := range arcs.Data {
			arcs.Data[i] = float32(rng.IntN(50))
		}
		heads := c.bestTree(arcs)
		if want := bestByTrial(arcs, nil); !projective(heads) || treeScore(arcs, heads) != want {
			t.Fatalf("scores %v: heads %v score %v, want %v", arcs.Data, heads, treeScore(arcs, heads), want)
		}
	}
}
