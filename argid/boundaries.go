package argid

import (
	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/ml/linear"
)

// BoundaryGroups are the features that tell whether an argument's edge lies at a seam.
var BoundaryGroups = linear.Groups[*analysis.Seam]{
	{Name: "words", Extract: analysis.SeamWords},
	{Name: "tree", Extract: analysis.SeamTree},
}

// Boundaries finds where, inside a sentence, arguments are likely to begin or end.
type Boundaries struct{ linear.Model[*analysis.Seam] }

// Mark sets the Boundary of every word.
func (b Boundaries) Mark(doc *analysis.Doc) {
	var buffer [2]float32
	for seam := range doc.Seams() {
		doc.Tokens[seam.After].Boundary = b.Classify(buffer[:], seam)[1]
	}
}

// TrainBoundaries returns a model for each fold of the plan, then one of all the examples.
func TrainBoundaries(examples []analysis.Example, plan linear.Plan) ([]Boundaries, error) {
	groups, err := BoundaryGroups.Select(plan.Groups)
	if err != nil {
		return nil, err
	}
	set := linear.NewSet(2)
	var v linear.Vector
	for _, e := range examples {
		edges := goldEdges(e)
		for seam := range e.Seams() {
			groups.Extract(&v, seam)
			set.Add(&v, e.Number, int(linear.Flag(edges[seam.After])))
		}
	}
	return linear.CrossFit(set, plan, func(net *linear.Net) Boundaries {
		return Boundaries{linear.Model[*analysis.Seam]{Groups: groups, Net: net}}
	}), nil
}

// goldEdges returns the words before which an argument begins or ends. A
// connective goes with the argument that it stands in or before.
func goldEdges(e analysis.Example) map[int]bool {
	edges := map[int]bool{}
	for _, g := range e.Gold {
		owner := map[int]int{}
		for side, arg := range []data.Span{g.Arg1, g.Arg2} {
			for i := range arg.All() {
				owner[i] = side + 1
			}
		}
		for _, piece := range g.Connective {
			side := owner[e.WordAfter(piece.End-1)]
			if len(g.Connective) == 1 || side == 0 {
				side = 2
			}
			for i := piece.Start; i < piece.End; i++ {
				owner[i] = side
			}
		}
		for i, side := range owner {
			if e.Tokens[i].Is(analysis.Punctuation) {
				continue
			}
			if owner[e.WordBefore(i)] != side {
				edges[i] = true
			}
			if next := e.WordAfter(i); owner[next] != side {
				edges[next] = true
			}
		}
	}
	return edges
}
