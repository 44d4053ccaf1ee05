package sense

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/proposal"
)

// Classifier gives a pair the probability of each of its senses.
type Classifier struct {
	*proposal.Classes
	linear.Model[*Pair]
}

// Task says which relations a classifier learns from.
type Task struct {
	Types      []data.Type
	Signalled  bool    // whether they have a connective or AltLex phrase
	LeastShare float64 // a sense must have this share of the relations
	Commonest  int     // and be among so many commonest; 0 for no limit
}

// Covers reports whether a relation is of the kind that the task is about.
func (t Task) Covers(g *analysis.Gold) bool {
	return g.Signalled() == t.Signalled && slices.Contains(t.Types, g.Type)
}

// Senses returns the senses to learn, the commonest first.
func (t Task) Senses(examples []analysis.Example) []data.Sense {
	counts, total := map[data.Sense]int{}, 0
	for _, e := range examples {
		for _, g := range e.Gold {
			if t.Covers(&g) && len(g.Senses) > 0 {
				counts[g.Senses[0]]++
				total++
			}
		}
	}
	maps.DeleteFunc(counts, func(_ data.Sense, n int) bool { return float64(n) < t.LeastShare*float64(total) })
	senses := slices.SortedFunc(maps.Keys(counts), func(a, b data.Sense) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
	if t.Commonest > 0 {
		return senses[:min(len(senses), t.Commonest)]
	}
	return senses
}

// Describe resets a pair to a link. A pipeline's own version adds the votes.
type Describe func(*Pair, *analysis.Doc, analysis.Link)

// Collect extracts the features of the task's relations that have one of the senses.
func (t Task) Collect(examples []analysis.Example, senses []data.Sense, groups linear.Groups[*Pair], describe Describe) *linear.Set {
	set := linear.NewSet(len(senses))
	var v linear.Vector
	var p Pair
	for _, e := range examples {
		for _, g := range e.Gold {
			var right []int
			for _, s := range g.Senses {
				if class := slices.Index(senses, s); class >= 0 && !slices.Contains(right, class) {
					right = append(right, class)
				}
			}
			if t.Covers(&g) && len(right) > 0 {
				describe(&p, e.Doc, g.Link)
				groups.Extract(&v, &p)
				set.Add(&v, e.Number, right...)
			}
		}
	}
	return set
}

// Train returns a classifier for each fold of the plan, then one of all the
// examples. They are nil if the examples have no relation for the task.
func (t Task) Train(examples []analysis.Example, known linear.Groups[*Pair], plan linear.Plan, describe Describe) ([]*Classifier, error) {
	groups, err := known.Select(plan.Groups)
	senses := t.Senses(examples)
	if err != nil || len(senses) == 0 {
		return make([]*Classifier, plan.Folds+1), err
	}
	return linear.CrossFit(t.Collect(examples, senses, groups, describe), plan, func(net *linear.Net) *Classifier {
		return &Classifier{proposal.NewClasses(senses), linear.Model[*Pair]{Groups: groups, Net: net}}
	}), nil
}

// Write adds the classifier to a part.
func (c *Classifier) Write(w *blob.Writer) {
	blob.PutStrings(w, c.Senses)
	c.Model.Write(w)
}

// Read reads what Write wrote.
func Read(r *blob.Reader, known linear.Groups[*Pair]) (*Classifier, error) {
	senses := blob.GetStrings[data.Sense](r)
	model, err := linear.Read(r, known, len(senses))
	r.Require(model.Net != nil)
	return &Classifier{proposal.NewClasses(senses), model}, cmp.Or(err, r.Err())
}
