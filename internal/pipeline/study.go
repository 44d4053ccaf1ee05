package pipeline

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/hence/hence/explicit"
	"github.com/hence/hence/implicit"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/internal/sense"
)

// reads reports whether what a stage learns depends on an earlier one. The
// first two leave marks on the tokens, which any feature may read.
func (s Stage) reads(earlier Stage) bool {
	return earlier == Boundaries || earlier == Connectives || earlier == Arguments && s == Sites
}

// RunFrom is Run, but takes from a finished training on the same documents and
// words each stage that would come out the same.
func (t *Training) RunFrom(base *Training) error {
	plans := t.Plans
	defer func() { t.Plans = plans }()
	t.Plans = maps.Clone(plans)
	var changed []Stage
	for _, stage := range AllStages {
		if !reflect.DeepEqual(plans[stage], base.Plans[stage]) || slices.ContainsFunc(changed, stage.reads) {
			changed = append(changed, stage)
			continue
		}
		delete(t.Plans, stage)
		for i := range t.Models {
			if err := t.Models[i].Load(stage, base.Models[i].Part(stage)); err != nil {
				return err
			}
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
func (t *Training) Pose(stage Stage, groups []string, unseen []analysis.Example) (*Problem, error) {
	for _, earlier := range AllStages[:slices.Index(AllStages, stage)] {
		if !stage.reads(earlier) {
			continue
		}
		if err := t.Train(earlier); err != nil {
			return nil, err
		}
	}
	parallel.For(len(unseen), func(i int) {
		if t.Final().markBoundaries(unseen[i].Doc); stage != Boundaries && stage != Connectives {
			t.Final().Connectives.Find(unseen[i].Doc)
		}
	})
	all := slices.Concat(t.Examples, unseen)
	switch stage {
	case ExplicitSenses:
		return t.poseSenses(t.ExplicitTask, explicit.SenseGroups, groups, all)
	case ImplicitSenses:
		return t.poseSenses(t.ImplicitTask, implicit.SenseGroups, groups, all)
	}
	problem := &Problem{Sets: map[string][]*linear.Set{}, Classes: map[Stage][]string{
		Boundaries: {"no edge", "edge"}, Connectives: {"other use", "connective", "AltLex"}, Sites: {"no relation", "relation"},
	}[stage]}
	for _, group := range groups {
		var sets recorder
		probe := *t
		probe.Examples, probe.Models = all, slices.Clone(t.Models)
		if err := probe.fit(stage, linear.Plan{Groups: []string{group}, Learner: &sets}); err != nil {
			return nil, err
		}
		problem.Sets[group] = sets
	}
	return problem, nil
}

func (t *Training) poseSenses(task sense.Task, known linear.Groups[*sense.Pair], names []string, all []analysis.Example) (*Problem, error) {
	groups, err := known.Select(names)
	if err != nil {
		return nil, err
	}
	senses, problem := task.Senses(t.Examples), &Problem{Sets: map[string][]*linear.Set{}}
	if len(senses) == 0 {
		return nil, fmt.Errorf("the training data has no relation of the types %v with a full sense", task.Types)
	}
	for _, s := range senses {
		problem.Classes = append(problem.Classes, string(s))
	}
	for i, name := range names {
		problem.Sets[name] = []*linear.Set{task.Collect(all, senses, groups[i:i+1], t.Final().describe)}
	}
	return problem, nil
}

// recorder is a learner that only keeps what it is given. Its nets cannot be used.
type recorder []*linear.Set

func (r *recorder) Fit(set *linear.Set) *linear.Net {
	*r = append(*r, set)
	return new(linear.Net)
}
