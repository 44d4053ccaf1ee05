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
	"github.com/hence/hence/internal/stage"
)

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

// Voter tells what similar explicit pairs say of a pair. A crossarg.Table is one.
type Voter interface {
	Votes(buffer []float32, p *Pair) []float32
	Connective(votes []float32, s data.Sense) string
}

// Trainer makes the stage that gives senses to the links of a task.
type Trainer struct {
	Task
	Known linear.Groups[*Pair]
	Voter Voter // nil for none
}

// Groups implements stage.Trainer.
func (t Trainer) Groups() []string { return t.Known.Names() }

// Read implements stage.Trainer.
func (t Trainer) Read(part []byte) (stage.Stage, error) {
	if part == nil {
		return new(classifier), nil
	}
	r := blob.NewReader(part)
	senses := blob.GetStrings[data.Sense](r)
	model, err := linear.Read(r, t.Known, len(senses))
	r.Require(model.Net != nil)
	return &classifier{proposal.NewClasses(senses), model, t.Signalled, t.Voter}, cmp.Or(err, r.Err())
}

// Pose implements stage.Trainer. The problem has no set if no relation suits the task.
func (t Trainer) Pose(examples stage.Examples, names []string) (*stage.Problem, error) {
	groups, err := t.Known.Select(names)
	senses := t.Senses(examples.Seen)
	if err != nil || len(groups) == 0 || len(senses) == 0 {
		return stage.Fixed(new(classifier)), err
	}
	problem := &stage.Problem{Sets: []*linear.Set{t.collect(examples.All, senses, groups)}}
	for _, s := range senses {
		problem.Classes = append(problem.Classes, string(s))
	}
	problem.Build = func(_ []analysis.Example, nets []*linear.Net) stage.Stage {
		return &classifier{proposal.NewClasses(senses), groups.With(nets[0]), t.Signalled, t.Voter}
	}
	return problem, nil
}

// collect extracts the features of the task's relations that have one of the senses.
func (t Trainer) collect(examples []analysis.Example, senses []data.Sense, groups linear.Groups[*Pair]) *linear.Set {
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
			if !t.Covers(&g) || len(right) == 0 {
				continue
			}
			p.describe(e.Doc, g.Link, t.Voter)
			groups.Extract(&v, &p)
			set.Add(&v, e.Number, right...)
			// Annotators who correct a parser's output may leave its probabilities in.
			if e.ModelLabelled {
				set.SetChances(chancesOf(g.Probabilities, senses))
			}
		}
	}
	return set
}

// chancesOf shares all probability among the senses that are learned. It returns nil if they have none.
func chancesOf(probabilities []data.SenseProbability, senses []data.Sense) []float32 {
	chances := make([]float32, len(senses))
	var total float32
	for _, p := range probabilities {
		if class := slices.Index(senses, p.Sense); class >= 0 {
			chances[class] += float32(p.Probability)
			total += float32(p.Probability)
		}
	}
	if total == 0 {
		return nil
	}
	for class := range chances {
		chances[class] /= total
	}
	return chances
}
