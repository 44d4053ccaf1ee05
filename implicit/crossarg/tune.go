package crossarg

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/parallel"
)

// Trial is how often one setting restores a hidden connective, and its sense.
type Trial struct {
	Sparse     int     `json:"sparse"`
	Results    int     `json:"results"`
	Nearest    int     `json:"nearest"`
	Connective float64 `json:"connective_accuracy"`
	Sense      float64 `json:"sense_accuracy"`
}

func grid() (trials []Trial) {
	for _, sparse := range []int{0, 5, 20} {
		for _, results := range []int{50, 500, 2000} {
			for _, nearest := range []int{5, 20, 50, 100} {
				trials = append(trials, Trial{Sparse: sparse, Results: results, Nearest: nearest})
			}
		}
	}
	return trials
}

// Tune tries settings of n, N and N' as the paper does: it hides the connectives
// of the documents' adjacent explicit relations and infers them. The best trial comes first.
func (e *Engine) Tune(ctx context.Context, docs []*data.Document) ([]Trial, error) {
	var hidden []Example
	for _, doc := range docs {
		hidden = append(hidden, adjacent(doc)...)
	}
	if len(hidden) == 0 || e.Source == nil {
		return nil, errors.New("tuning needs explicit relations with adjacent arguments, and an index or a search server")
	}
	trials := grid()
	try := func(example Example) ([]Trial, error) { return e.try(ctx, &example) }
	for outcomes, err := range parallel.Map(parallel.Each(hidden), try) {
		if err != nil {
			return nil, err
		}
		for i, outcome := range outcomes {
			trials[i].Connective += outcome.Connective / float64(len(hidden))
			trials[i].Sense += outcome.Sense / float64(len(hidden))
		}
	}
	slices.SortStableFunc(trials, func(a, b Trial) int { return cmp.Compare(b.Connective, a.Connective) })
	return trials, nil
}

// try runs every trial on one example.
func (e *Engine) try(ctx context.Context, hidden *Example) ([]Trial, error) {
	trials, variant := grid(), *e
	variant.Source = Remember(e.Source)
	for i := range trials {
		t := &trials[i]
		variant.Sparse, variant.Results, variant.Nearest = t.Sparse, t.Results, t.Nearest
		inferred, err := variant.Infer(ctx, &hidden.Pair)
		if err != nil {
			return nil, err
		}
		if inferred.Connective == hidden.Connective.Text {
			t.Connective = 1
		}
		if inferred.Sense != "" && inferred.Sense == hidden.Connective.Sense.Level(1) {
			t.Sense = 1
		}
	}
	return trials, nil
}
