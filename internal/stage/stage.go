// Package stage is the contract among the feature stages: each trains, runs and
// stores itself. Package pipeline only puts them in order.
package stage

import (
	"slices"

	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/internal/proposal"
)

// Stage is one step of parsing, ready to run. It is immutable.
type Stage interface {
	// Run adds what the stage finds to the document, from what earlier stages left there.
	Run(doc *analysis.Doc, request proposal.Request)

	// Write stores the stage for Trainer.Read. A stage of rules alone may write nothing.
	Write(w *blob.Writer)
}

// Labeller is a Stage that also has a part in classifying links that are given.
type Labeller interface {
	// Label fills in what the stage can tell of doc.Links, and adds or removes none.
	Label(doc *analysis.Doc)
}

// Trainer makes a Stage, from examples or from what one wrote.
type Trainer interface {
	// Groups lists every feature group that the stage can use.
	Groups() []string

	// Pose extracts some feature groups from the examples, on which the earlier
	// stages have run. Without groups, it poses the stage's rules.
	Pose(examples Examples, groups []string) (*Problem, error)

	// Read uses a part in place. The part is nil if the stage wrote nothing.
	Read(part []byte) (Stage, error)
}

// Examples are the documents of a Problem. Whatever a stage learns outside its
// nets, such as a lexicon, must come from Seen and ModelLabelled alone.
type Examples struct {
	Seen          []analysis.Example
	ModelLabelled []analysis.Example // no fold holds these out
	All           []analysis.Example // both, then any that a study will test on
}

// Problem is what a stage learns from.
type Problem struct {
	Classes []string      // nil for a stage that ranks candidates
	Sets    []*linear.Set // one for each net of the stage

	// Build makes the stage of a net for each set, which learned from the given part of Seen.
	Build func(seen []analysis.Example, nets []*linear.Net) Stage
}

// Fixed is the Problem of a stage that has nothing to learn.
func Fixed(s Stage) *Problem {
	return &Problem{Build: func([]analysis.Example, []*linear.Net) Stage { return s }}
}

// Solve returns the stage without each fold of the plan, and last that of all the examples.
func (p *Problem) Solve(examples []analysis.Example, plan linear.Plan) ([]Stage, error) {
	nets := make([][]*linear.Net, plan.Folds+1)
	for _, set := range p.Sets {
		if err := set.Err(); err != nil {
			return nil, err
		}
		for fold, net := range linear.CrossFit(set, plan) {
			nets[fold] = append(nets[fold], net)
		}
	}
	stages := make([]Stage, len(nets))
	parallel.For(len(stages), func(fold int) {
		heldOut := func(e analysis.Example) bool { return plan.HoldsOut(fold, e.Number) }
		stages[fold] = p.Build(slices.DeleteFunc(slices.Clone(examples), heldOut), nets[fold])
	})
	return stages, nil
}
