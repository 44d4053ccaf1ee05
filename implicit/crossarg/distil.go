package crossarg

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/ml/linear"
)

const (
	tableConnectives = 64
	mostOfOneKind    = 40000 // examples of one connective that are learned from
)

// tableLearner's sizes keep a table under 5 MB.
var tableLearner = linear.Descent{
	Hidden: 32, Epochs: 3, LearningRate: 0.1, Damping: 1, Dropout: 0.15,
	MinDocuments: 5, MaxFeatures: 120000, Seed: 1,
}

// Distil learns a table from an index. The same index gives the same table.
func Distil(x *Index) (t *Table, err error) {
	err = x.Use(func() error {
		t, err = distil(x)
		return err
	})
	return t, err
}

// DistilFile is Distil for an index that is not open.
func DistilFile(path string) (t *Table, err error) {
	err = withIndex(path, func(x *Index) error {
		t, err = distil(x)
		return err
	})
	return t, err
}

func distil(x *Index) (*Table, error) {
	t, counts := x.census()
	if len(t.connectives) < 2 {
		return nil, errors.New("the index has fewer than two connectives to vote on: index more text")
	}
	set := linear.NewSet(len(counts))
	met, taken := make([]int, len(counts)), make([]int, len(counts))
	var d describer
	var v linear.Vector
	for id := 0; id < x.stored(); id += x.stride {
		class := slices.Index(t.connectives, x.connective(id).Text)
		if class < 0 {
			continue
		}
		// The examples of a very common connective are thinned out evenly.
		met[class]++
		if taken[class]*counts[class] < met[class]*mostOfOneKind {
			tableGroups.Extract(&v, d.describe(new(x.pair(id))))
			set.Add(&v, set.Len(), class)
			taken[class]++
		}
	}
	for class, n := range taken {
		t.weights = append(t.weights, float32(math.Sqrt(float64(t.shares[class]))*float64(set.Len())/float64(n)))
	}
	t.model = tableGroups.With(tableLearner.Fit(set))
	return t, nil
}

// census returns a table of the commonest connectives, without its net, and the count of each.
func (x *Index) census() (t *Table, counts []int) {
	byCue, byText, senses := map[Cue]int{}, map[string]int{}, map[data.Sense]bool{}
	for id := 0; id < x.stored(); id += x.stride {
		cue := x.connective(id)
		byCue[cue]++
		byText[cue.Text]++
		senses[cue.Sense] = true
	}
	t = &Table{senses: slices.Sorted(maps.Keys(senses))}
	commonestFirst := func(a, b string) int { return cmp.Or(byText[b]-byText[a], cmp.Compare(a, b)) }
	t.connectives = slices.SortedFunc(maps.Keys(byText), commonestFirst)
	t.connectives = t.connectives[:min(len(t.connectives), tableConnectives)]
	for _, text := range t.connectives {
		counts, t.shares = append(counts, byText[text]), append(t.shares, float32(byText[text])/float32(x.Len()))
		for _, s := range t.senses {
			t.meanings = append(t.meanings, float32(byCue[Cue{text, s}])/float32(byText[text]))
		}
	}
	return t, counts
}
