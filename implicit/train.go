package implicit

import (
	"cmp"
	"slices"

	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/internal/stage"
)

// Trainer makes the stage that finds the sites without a connective.
type Trainer struct{}

// Groups implements stage.Trainer.
func (Trainer) Groups() []string { return DetectorGroups.Names() }

// Read implements stage.Trainer.
func (Trainer) Read(part []byte) (stage.Stage, error) {
	r := blob.NewReader(part)
	sentences, err := linear.Read(r, DetectorGroups, 2)
	clauses, clausesErr := linear.Read(r, DetectorGroups, 2)
	return &Detector{sentences, clauses}, cmp.Or(err, clausesErr)
}

// Pose implements stage.Trainer. The first net is for sentences. The second is
// for clauses, if the examples have any relation at one.
func (Trainer) Pose(examples stage.Examples, names []string) (*stage.Problem, error) {
	groups, err := DetectorGroups.Select(names)
	if err != nil || len(groups) == 0 {
		return stage.Fixed(new(Detector)), err
	}
	sets := []*linear.Set{collect(examples.All, proposal.AtSentence, groups)}
	if slices.ContainsFunc(examples.Seen, hasClauseSite) {
		sets = append(sets, collect(examples.All, proposal.AtClause, groups))
	}
	build := func(_ []analysis.Example, nets []*linear.Net) stage.Stage {
		d := &Detector{sentences: groups.With(nets[0])}
		if len(nets) > 1 {
			d.clauses = groups.With(nets[1])
		}
		return d
	}
	return &stage.Problem{Classes: []string{"no relation", "relation"}, Sets: sets, Build: build}, nil
}

func hasClauseSite(e analysis.Example) bool {
	return slices.ContainsFunc(e.Gold, func(g analysis.Gold) bool { return g.Kind == proposal.AtClause })
}

func collect(examples []analysis.Example, kind proposal.Kind, groups linear.Groups[*Place]) *linear.Set {
	set := linear.NewSet(2)
	var v linear.Vector
	for _, e := range examples {
		gold := map[int]bool{}
		for _, g := range e.Gold {
			gold[g.At] = gold[g.At] || g.Kind == kind
		}
		place := Place{signals: indexSignals(e.Doc, e.Links)}
		for link := range sites(e.Doc) {
			if link.Kind == kind {
				place.Reset(e.Doc, link)
				groups.Extract(&v, &place)
				set.Add(&v, e.Number, int(linear.Flag(gold[link.At])))
			}
		}
	}
	return set
}
