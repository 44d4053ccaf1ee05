package argid

import (
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/ml/linear"
)

// TrainRanker returns a ranker for each fold of the plan, then one of all the
// examples, whose boundaries must be marked.
func TrainRanker(examples []analysis.Example, plan linear.Plan) ([]*Ranker, error) {
	groups, err := RankerGroups.Select(plan.Groups)
	if err != nil {
		return nil, err
	}
	shapes := learnShapes(examples)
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
	for _, e := range examples {
		for _, g := range e.Gold {
			second, first := k.locate(e.Doc, &g, shapes.at(e.Doc, &g.Site))
			add(secondSet, k.seconds, second, e.Number)
			add(firstSet, k.firsts, first, e.Number)
		}
	}
	model := func(net *linear.Net) linear.Model[*Candidate] {
		return linear.Model[*Candidate]{Groups: groups, Net: net}
	}
	seconds, firsts := linear.CrossFit(secondSet, plan, model), linear.CrossFit(firstSet, plan, model)
	rankers := make([]*Ranker, len(seconds))
	for i := range rankers {
		rankers[i] = &Ranker{seconds[i], firsts[i], shapes}
	}
	return rankers, nil
}

// locate proposes the candidates for a gold relation and returns the places of
// the right ones, or -1. Without the right Arg2 there are none for Arg1.
func (k *ranking) locate(doc *analysis.Doc, g *analysis.Gold, allowed shapeSet) (second, first int) {
	find := func(candidates []Candidate, arg data.Span) int {
		words := doc.Bare(arg.Without(g.Connective))
		return slices.IndexFunc(candidates, func(c Candidate) bool {
			return len(words) > 0 && c.span.First() == words.First() && c.span.Last() == words.Last() && doc.Bare(c.span).Equal(words)
		})
	}
	k.reset(doc, g.Site, allowed)
	k.seconds, k.firsts = k.secondArguments(k.seconds[:0]), k.firsts[:0]
	if second = find(k.seconds, g.Arg2); second < 0 {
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
