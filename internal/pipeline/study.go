package pipeline

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"

	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/internal/stage"
)

// RunFrom is Run, but takes from a finished training on the same documents and
// words each stage that would come out the same.
func (t *Training) RunFrom(base *Training) error {
	var changed []Stage
	for _, name := range AllStages {
		if !reflect.DeepEqual(t.Plans[name], base.Plans[name]) || slices.ContainsFunc(changed, name.reads) {
			changed = append(changed, name)
			continue
		}
		for fold := range t.pipelines {
			t.pipelines[fold].Stages[name] = base.pipelines[fold].Stages[name]
		}
	}
	return t.Run(func(Stage) {})
}

// Problem is what one stage learns from, kept apart by feature group.
type Problem struct {
	Classes []string                 // nil for a stage that ranks candidates
	Sets    map[string][]*linear.Set // by group, one for each net of the stage
}

// Pose trains what a stage depends on, and then extracts its features of the
// examples and of unseen ones, whose numbers must differ from theirs.
func (t *Training) Pose(name Stage, groups []string, unseen []analysis.Example) (*Problem, error) {
	for _, earlier := range flow[:slices.Index(flow, name)] {
		if !name.reads(earlier) {
			continue
		}
		if err := t.advance(earlier); err != nil {
			return nil, err
		}
		err := parallel.Try(runtime.GOMAXPROCS(0), len(unseen), func(i int) error {
			return t.Final().run(earlier, unseen[i].Doc, proposal.Likely())
		})
		if err != nil {
			return nil, err
		}
	}
	examples := stage.Examples{Seen: t.Examples, All: slices.Concat(t.Examples, unseen)}
	problem := &Problem{Sets: map[string][]*linear.Set{}}
	for _, group := range groups {
		posed, err := t.trainer(name, &t.given).Pose(examples, []string{group})
		if err != nil {
			return nil, err
		}
		if len(posed.Sets) == 0 {
			return nil, fmt.Errorf("the training data has no relation with a full sense for stage %s to learn from", name)
		}
		for _, set := range posed.Sets {
			if err := set.Err(); err != nil {
				return nil, err
			}
		}
		problem.Classes, problem.Sets[group] = posed.Classes, posed.Sets
	}
	return problem, nil
}
