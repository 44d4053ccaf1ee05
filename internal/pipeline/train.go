package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/hence/hence/argid"
	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/internal/sense"
	"github.com/hence/hence/internal/stage"
)

// Training takes the examples through the stages, and trains each as they reach
// it. It keeps a pipeline for each fold of the documents beside the final one, and
// each later stage learns from what the pipeline that has not seen a document
// makes of it: from errors like those it will meet.
type Training struct {
	Recipe
	Examples  []analysis.Example
	Decisions proposal.Decisions // of the final pipeline, once Run has returned

	// ModelLabelled may be set before Run, to examples with greater numbers. Every pipeline learns from them.
	ModelLabelled []analysis.Example

	given     Given
	pipelines []Pipeline // one for each fold, then the final one
}

// leastDocuments is how many documents each fold needs for cross-validation to tell anything.
const leastDocuments = 3

// NewTraining starts on examples that no stage has run on.
func NewTraining(recipe Recipe, examples []analysis.Example, given Given) (*Training, error) {
	if !slices.ContainsFunc(examples, func(e analysis.Example) bool { return len(e.Gold) > 0 }) {
		return nil, errors.New("the training data has no relation to learn from")
	}
	if examples[len(examples)-1].Number+1 < leastDocuments*recipe.Folds {
		recipe.Folds = 0
	}
	given.Finisher = *cmp.Or(recipe.Finisher, new(argid.LearnFinisher(examples)))
	t := &Training{Recipe: recipe, Examples: examples, given: given}
	for range recipe.Folds + 1 {
		t.pipelines = append(t.pipelines, Pipeline{given, map[Stage]stage.Stage{}})
	}
	return t, nil
}

// Final returns the pipeline of all the examples.
func (t *Training) Final() *Pipeline { return &t.pipelines[t.Folds] }

// Run trains every stage that is not trained yet, and then fits the decisions.
func (t *Training) Run(starting func(Stage)) error {
	for _, name := range flow {
		if t.Final().Stages[name] == nil {
			starting(name)
		}
		if err := t.advance(name); err != nil {
			return err
		}
	}
	if t.Final().Part(ExplicitSenses) == nil && t.Final().Part(ImplicitSenses) == nil {
		return errors.New("no relation of the training data has a known, full sense")
	}
	t.Decisions = t.decide()
	return nil
}

// advance trains a stage if need be, and runs it on each example that it has not seen.
func (t *Training) advance(name Stage) error {
	if t.Final().Stages[name] == nil {
		if err := t.train(name); err != nil {
			return fmt.Errorf("stage %s: %w", name, err)
		}
		if err := t.runOnModelLabelled(name); err != nil {
			return err
		}
	}
	return parallel.Try(runtime.GOMAXPROCS(0), len(t.Examples), func(i int) error {
		e := &t.Examples[i]
		return t.pipelines[e.Number%max(t.Folds, 1)].run(name, e.Doc, proposal.Likely())
	})
}

// runOnModelLabelled runs a stage if a later one learns from its output. It has seen these
// documents, but they are too many for it to have learned them by heart.
func (t *Training) runOnModelLabelled(name Stage) error {
	later := AllStages[slices.Index(AllStages, name)+1:]
	if !slices.ContainsFunc(later, func(s Stage) bool { return s.reads(name) }) {
		return nil
	}
	return parallel.Try(runtime.GOMAXPROCS(0), len(t.ModelLabelled), func(i int) error {
		return t.Final().run(name, t.ModelLabelled[i].Doc, proposal.Likely())
	})
}

func (t *Training) train(name Stage) error {
	plan := t.Plans[name]
	plan.Folds = t.Folds
	if len(t.ModelLabelled) > 0 {
		plan.FirstModelLabelled = t.ModelLabelled[0].Number
	}
	examples := stage.Examples{Seen: t.Examples, ModelLabelled: t.ModelLabelled, All: slices.Concat(t.Examples, t.ModelLabelled)}
	problem, err := t.trainer(name, &t.given).Pose(examples, plan.Groups)
	if err != nil {
		return err
	}
	stages, err := problem.Solve(t.Examples, plan)
	for fold, s := range stages {
		t.pipelines[fold].Stages[name] = s
	}
	return err
}

// decide fits the decisions to the proposals for held-out documents.
func (t *Training) decide() proposal.Decisions {
	if t.Folds == 0 {
		if t.Thresholds {
			return proposal.EvenOdds()
		}
		return proposal.Undecided()
	}
	var docs []*data.Document
	var proposals [][]proposal.Proposal
	for _, e := range t.Examples {
		docs = append(docs, e.Source)
		proposals = append(proposals, proposalsOf(e.Doc))
	}
	trials := proposal.Judge(docs, proposals)
	if t.Thresholds {
		return trials.Fit()
	}
	return trials.Calibrate()
}

// Senses returns the classes of a stage that gives senses, or nil.
func (t *Training) Senses(name Stage) []data.Sense {
	task, givesSenses := map[Stage]sense.Task{ExplicitSenses: t.ExplicitTask, ImplicitSenses: t.ImplicitTask}[name]
	if !givesSenses {
		return nil
	}
	return task.Senses(t.Examples)
}
