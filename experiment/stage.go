package experiment

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sjwhitworth/golearn/evaluation"

	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/pipeline"
	"github.com/hence/hence/scorer"
)

// answer is what a stage made of one item. Where several classes are right,
// gold is the predicted one if that is among them, and otherwise the first.
type answer struct {
	gold, predicted string // empty for a ranker
	right           bool
	counts          scorer.Counts // its share in the stage's measure
}

// stageRun scores variants of one stage by that stage's own measure.
type stageRun struct {
	*Setup
	stage          pipeline.Stage
	configurations []Configuration
	recipes        [][]pipeline.Recipe // by configuration and seed
	jobs           jobs

	answers  [][][][]answer // by configuration, seed and split
	features []int          // by configuration, summed over the splits
	classes  int
	majority [][]answer // by split: always the commonest class in training
}

func (s *Setup) runStage(stage pipeline.Stage, configurations []Configuration) (r *stageRun, err error) {
	r = &stageRun{Setup: s, stage: stage, configurations: configurations, features: make([]int, len(configurations))}
	if r.recipes, err = s.recipes(configurations, stage); err != nil {
		return nil, err
	}
	splits := s.Splits()
	r.jobs.total, r.jobs.progress = len(configurations)*s.Seeds*len(splits), s.Progress
	for range configurations {
		r.answers = append(r.answers, make([][][]answer, s.Seeds))
	}
	for _, split := range splits {
		for _, members := range byResources(configurations) {
			if err := r.runSplit(split, members); err != nil {
				return nil, err
			}
		}
	}
	if len(slices.Concat(r.answers[0][0]...)) == 0 {
		return nil, fmt.Errorf("the evaluation data has nothing for stage %s to decide: it needs relations of the types and senses in training", stage)
	}
	return r, nil
}

// runSplit extracts each feature group once, for configurations that have the same resources.
func (r *stageRun) runSplit(split Split, members []int) error {
	given := r.given(r.configurations[members[0]].Resources)
	train, eval := r.examples(split.Train, given.Words), r.examples(split.Eval, given.Words)
	training, err := pipeline.NewTraining(r.Prepared.Recipe, train, given)
	if err != nil {
		return err
	}
	for i := range eval {
		eval[i].Number += len(train)
	}
	var groups []string
	for _, i := range members {
		groups = append(groups, r.recipes[i][0].Plans[r.stage].Groups...)
	}
	problem, err := training.Pose(r.stage, slices.Compact(slices.Sorted(slices.Values(groups))), eval)
	if err != nil {
		return err
	}
	r.classes = max(r.classes, len(problem.Classes))
	return r.jobs.run(len(members)*r.Seeds, func(job int) error {
		cell, seed := members[job/r.Seeds], job%r.Seeds
		plan := r.recipes[cell][seed].Plans[r.stage]
		plan.Folds = training.Folds
		return r.runCell(problem, plan, cell, seed, len(train))
	})
}

// runCell learns from the documents numbered below firstEval, and answers the items of the rest.
func (r *stageRun) runCell(problem *pipeline.Problem, plan linear.Plan, cell, seed, firstEval int) error {
	var answers, majority []answer
	for net := range problem.Sets[plan.Groups[0]] {
		var sets []*linear.Set
		for _, group := range plan.Groups {
			sets = append(sets, problem.Sets[group][net])
		}
		set := linear.Join(sets...)
		train, test := set.Subset(func(d int) bool { return d < firstEval }), set.Subset(func(d int) bool { return d >= firstEval })
		outcomes, features := linear.Guess(plan, train, test)
		for i, outcome := range outcomes {
			answers = append(answers, r.judge(problem, outcome, test.Gold(i)))
			majority = append(majority, r.judge(problem, 0, test.Gold(i)))
		}
		if seed > 0 {
			continue
		}
		r.features[cell] += features
		if err := r.export(problem, cell, net, train, test); err != nil {
			return err
		}
	}
	if r.answers[cell][seed] = append(r.answers[cell][seed], answers); cell == 0 && seed == 0 {
		r.majority = append(r.majority, majority)
	}
	return nil
}

// detects reports whether a stage's first class stands for "nothing here", so that its measure is F1.
func detects(stage pipeline.Stage) bool {
	return stage == pipeline.Boundaries || stage == pipeline.Connectives || stage == pipeline.Sites
}

func (r *stageRun) measure() string {
	if detects(r.stage) {
		return "F1"
	}
	return "Accuracy"
}

func (r *stageRun) judge(problem *pipeline.Problem, outcome int, right []int) answer {
	gold := right[max(slices.Index(right, outcome), 0)]
	a := answer{right: gold == outcome, counts: scorer.Counts{System: 1, Gold: 1}}
	if problem.Classes != nil {
		a.gold, a.predicted = problem.Classes[gold], problem.Classes[outcome]
	}
	if detects(r.stage) {
		a.counts = scorer.Counts{System: min(outcome, 1), Gold: min(gold, 1)}
	}
	if a.right {
		a.counts.Right = a.counts.Gold
	}
	return a
}

func talliesOf(answers []answer) (t tallies) {
	for _, a := range answers {
		t = append(t, a.counts)
	}
	return t
}

// outcome is a cell with what the significance tests need of it.
type outcome struct {
	Cell
	right [][]bool // by seed and item
}

func (o *outcome) compare(other *outcome) Difference {
	d := Compare(&o.Cell, &other.Cell, o.right, other.right)
	if !slices.Contains(o.Differences, d) {
		o.Differences = append(o.Differences, d)
	}
	return d
}

func cellsOf(outcomes []*outcome) []Cell {
	cells := make([]Cell, len(outcomes))
	for i, o := range outcomes {
		cells[i] = o.Cell
	}
	return cells
}

func (r *stageRun) outcomes() []*outcome {
	outcomes := make([]*outcome, len(r.configurations))
	for i, c := range r.configurations {
		outcomes[i] = summarize(c.Name, r.answers[i])
		outcomes[i].Features = r.features[i] / max(r.Folds, 1)
	}
	return outcomes
}

// summarize takes the answers by seed and split.
func summarize(name string, answers [][][]answer) *outcome {
	o, confusion := &outcome{right: make([][]bool, len(answers))}, evaluation.ConfusionMatrix{}
	var seeds []tallies
	for seed, splits := range answers {
		all := slices.Concat(splits...)
		seeds = append(seeds, talliesOf(all))
		for _, a := range all {
			o.right[seed] = append(o.right[seed], a.right)
		}
	}
	var folds []scorer.Ratio
	for _, split := range answers[0] {
		if len(split) > 0 {
			folds = append(folds, talliesOf(split).f1())
		}
		for _, a := range split {
			for _, class := range []string{a.gold, a.predicted} {
				if confusion[class] == nil {
					confusion[class] = map[string]int{}
				}
			}
			confusion[a.gold][a.predicted]++
		}
	}
	o.Cell = Cell{Name: name, Score: newScore(seeds, folds), Items: len(o.right[0])}
	delete(confusion, "") // a ranker has no classes
	for _, class := range slices.Sorted(maps.Keys(confusion)) {
		o.Classes = append(o.Classes, classOf(class, confusion))
	}
	slices.SortStableFunc(o.Classes, func(a, b Class) int { return b.Gold - a.Gold })
	return o
}
