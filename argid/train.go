package argid

import (
	"cmp"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/stage"
)

// Trainer makes the stage that gives sites their arguments: a Ranker, or else the Rules.
type Trainer struct{ Finisher Finisher }

// Groups implements stage.Trainer.
func (Trainer) Groups() []string { return RankerGroups.Names() }

// Read implements stage.Trainer.
func (t Trainer) Read(part []byte) (stage.Stage, error) {
	if part == nil {
		return arguments{Rules{}, t.Finisher}, nil
	}
	r := blob.NewReader(part)
	ranker, err := readRanker(r)
	return arguments{ranker, t.Finisher}, cmp.Or(err, r.Err())
}

// Pose implements stage.Trainer. The first net ranks Arg2, and the second Arg1.
func (t Trainer) Pose(examples stage.Examples, names []string) (*stage.Problem, error) {
	groups, err := RankerGroups.Select(names)
	if err != nil || len(groups) == 0 {
		return stage.Fixed(arguments{Rules{}, t.Finisher}), err
	}
	shapes := learnShapes(examples.Seen)
	secondSet, firstSet := linear.NewSet(1), linear.NewSet(1)
	var v linear.Vector
	add := func(set *linear.Set, candidates []Candidate, right, document int) {
		if right < 0 || len(candidates) < 2 {
			return
		}
		for i := range candidates {
			groups.Extract(&v, &candidates[i])
			set.Candidate(&v)
		}
		set.Close(document, right)
	}
	var k ranking
	for _, e := range examples.All {
		for _, g := range e.Gold {
			second, first := k.locate(e.Doc, &g, shapes.at(e.Doc, &g.Site))
			add(secondSet, k.seconds, second, e.Number)
			add(firstSet, k.firsts, first, e.Number)
		}
	}
	build := func(seen []analysis.Example, nets []*linear.Net) stage.Stage {
		return arguments{&Ranker{groups.With(nets[0]), groups.With(nets[1]), learnShapes(seen)}, t.Finisher}
	}
	return &stage.Problem{Sets: []*linear.Set{secondSet, firstSet}, Build: build}, nil
}

// locate proposes the candidates for a gold relation and returns the places of
// the right ones, or -1. Without the right Arg2 there are none for Arg1.
func (k *ranking) locate(doc *analysis.Doc, g *analysis.Gold, allowed shapeSet) (second, first int) {
	find := func(candidates []Candidate, arg data.Span) int {
		words := doc.Bare(arg.Without(g.Connective))
		return slices.IndexFunc(candidates, func(c Candidate) bool {
			sameEnds := len(words) > 0 && c.span.First() == words.First() && c.span.Last() == words.Last()
			return sameEnds && doc.Bare(c.span).Equal(words)
		})
	}
	k.reset(doc, g.Site, allowed)
	k.seconds, k.firsts = k.secondArguments(k.seconds[:0]), k.firsts[:0]
	second = find(k.seconds, g.Arg2)
	if second < 0 {
		return -1, -1
	}
	k.firsts = k.firstArguments(k.firsts, &k.seconds[second])
	return second, find(k.firsts, g.Arg1)
}

// learnShapes finds the shapes that the training data uses, so that parsing
// spends no time on the others.
func learnShapes(examples []analysis.Example) shapeTable {
	const enough, leastShare = 60, 0.004
	type tally struct {
		sites  int
		shapes [shapes]int
	}
	tallies := map[analysis.Key]*tally{}
	var k ranking
	for _, e := range examples {
		for _, g := range e.Gold {
			second, first := k.locate(e.Doc, &g, allShapes)
			if first < 0 {
				continue
			}
			cue, kind := shapeKeys(e.Doc, &g.Site)
			for _, key := range []analysis.Key{cue, kind} {
				if tallies[key] == nil {
					tallies[key] = new(tally)
				}
				tallies[key].sites++
				tallies[key].shapes[k.seconds[second].shape]++
				tallies[key].shapes[k.firsts[first].shape]++
			}
		}
	}
	table := shapeTable{}
	for key, t := range tallies {
		if t.sites < enough {
			continue
		}
		table[key] = 1 << ownSentence
		for shape, n := range t.shapes {
			if float64(n) >= leastShare*float64(t.sites) {
				table[key] |= 1 << shape
			}
		}
	}
	return table
}
