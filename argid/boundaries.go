package argid

import (
	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/internal/stage"
)

// BoundaryGroups are the features that tell whether an argument's edge lies at a seam.
var BoundaryGroups = linear.Groups[*analysis.Seam]{
	{Name: "words", Extract: analysis.SeamWords},
	{Name: "tree", Extract: analysis.SeamTree},
}

// boundaries finds where, inside a sentence, arguments are likely to begin or end.
// Without a net it marks nothing.
type boundaries struct{ model linear.Model[*analysis.Seam] }

// Run sets the Boundary of every word.
func (b boundaries) Run(doc *analysis.Doc, _ proposal.Request) {
	if b.model.Net == nil {
		return
	}
	var buffer [2]float32
	for seam := range doc.Seams() {
		doc.Tokens[seam.After].Boundary = b.model.Classify(buffer[:], seam)[1]
	}
}

func (b boundaries) Write(w *blob.Writer) {
	if b.model.Net != nil {
		b.model.Write(w)
	}
}

// BoundaryTrainer makes the stage that marks the likely edges of arguments.
type BoundaryTrainer struct{}

// Groups implements stage.Trainer.
func (BoundaryTrainer) Groups() []string { return BoundaryGroups.Names() }

// Read implements stage.Trainer.
func (BoundaryTrainer) Read(part []byte) (stage.Stage, error) {
	if part == nil {
		return boundaries{}, nil
	}
	model, err := linear.Read(blob.NewReader(part), BoundaryGroups, 2)
	return boundaries{model}, err
}

// Pose implements stage.Trainer.
func (BoundaryTrainer) Pose(examples stage.Examples, names []string) (*stage.Problem, error) {
	groups, err := BoundaryGroups.Select(names)
	if err != nil || len(groups) == 0 {
		return stage.Fixed(boundaries{}), err
	}
	set := linear.NewSet(2)
	var v linear.Vector
	for _, e := range examples.All {
		edges := goldEdges(e)
		for seam := range e.Seams() {
			groups.Extract(&v, seam)
			set.Add(&v, e.Number, int(linear.Flag(edges[seam.After])))
		}
	}
	build := func(_ []analysis.Example, nets []*linear.Net) stage.Stage { return boundaries{groups.With(nets[0])} }
	return &stage.Problem{Classes: []string{"no edge", "edge"}, Sets: []*linear.Set{set}, Build: build}, nil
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
