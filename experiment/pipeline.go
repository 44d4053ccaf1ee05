package experiment

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/bootstrap"
	"github.com/hence/hence/internal/pipeline"
	"github.com/hence/hence/internal/table"
	"github.com/hence/hence/scorer"
)

// Pipeline scores the whole parser by exact match under the 2015 rules:
// unchanged, and then in each configuration. Without any, it switches each step
// off in turn and replaces each by gold.
func Pipeline(s *Setup, configurations []Configuration) (report *Report, err error) {
	if configurations == nil {
		configurations = stepConfigurations(&s.Prepared.Recipe)
	}
	r := &pipelineRun{Setup: s, configurations: slices.Concat([]Configuration{{Name: unchanged}}, configurations), splits: s.Splits()}
	if r.recipes, err = s.recipes(r.configurations, pipeline.ImplicitSenses); err != nil {
		return nil, err
	}
	if err := r.run(); err != nil {
		return nil, err
	}
	outcomes := make([]*outcome, len(r.configurations))
	for i := range outcomes {
		if outcomes[i], err = r.summarize(i); err != nil {
			return nil, err
		}
	}
	title := fmt.Sprintf("F1 of the %s preset, end to end: %d relations, %s", s.Preset, outcomes[0].Items, s.sample())
	t := table.Table{
		Title:  title + s.deviations(),
		Header: slices.Concat([]string{"Configuration", "Connective", "Arg1+Arg2", "Parser"}, DifferenceHeader, []string{"Bootstrap p"}),
	}
	for i, o := range outcomes {
		row := []string{o.Name, o.Others["connective"].String(), o.Others["arg1_arg2"].String(), o.Score.String()}
		if i > 0 {
			row = append(row, o.compare(outcomes[0]).Columns()...)
			o.Differences[0].Bootstrap = r.bootstrap(i)
			if p := o.Differences[0].Bootstrap; p > 0 {
				row = append(row, pValue(p))
			}
		}
		t.Add(row...)
	}
	const measure = "Parser F1"
	cells := cellsOf(outcomes)
	plot := PlotOf(title, measure, "paired bootstrap", cells)
	return &Report{Study: "pipeline", Measure: measure, Cells: cells, Tables: []table.Table{t}, Plot: plot}, nil
}

func stepConfigurations(recipe *pipeline.Recipe) (configurations []Configuration) {
	for _, step := range offSteps {
		if canSwitchOff(recipe, step) {
			configurations = append(configurations, Configuration{Name: string(step) + " off", Off: []Step{step}})
		}
	}
	for _, step := range goldSteps {
		configurations = append(configurations, Configuration{Name: "gold " + string(step), Gold: []Step{step}})
	}
	return append(configurations, Configuration{Name: "gold but for senses", Gold: []Step{pipeline.Connectives, pipeline.Sites, pipeline.Arguments}})
}

type pipelineRun struct {
	*Setup
	splits         []Split
	configurations []Configuration
	recipes        [][]pipeline.Recipe // by configuration and seed
	jobs           jobs

	found  [][][][]data.Relation // by configuration, seed and split
	scored [][]*scorer.Result    // by configuration and seed
}

func (r *pipelineRun) run() error {
	r.jobs.total, r.jobs.progress = len(r.configurations)*r.Seeds*len(r.splits), r.Progress
	for range r.configurations {
		r.found = append(r.found, make([][][]data.Relation, r.Seeds))
	}
	for _, split := range r.splits {
		for _, members := range byResources(r.configurations) {
			for seed := range r.Seeds {
				if err := r.runSplit(split, members, seed); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// runSplit trains the first of some configurations with the same resources, and for the others only what differs.
func (r *pipelineRun) runSplit(split Split, members []int, seed int) error {
	given := r.given(r.configurations[members[0]].Resources)
	train := func(cell int, base *pipeline.Training) (*pipeline.Training, error) {
		training, err := pipeline.NewTraining(r.recipes[cell][seed], r.examples(split.Train, given.Words), given)
		switch {
		case err != nil:
			return nil, err
		case base == nil:
			return training, training.Run(func(pipeline.Stage) {})
		}
		return training, training.RunFrom(base)
	}
	base, err := train(members[0], nil)
	if err != nil {
		return err
	}
	return r.jobs.run(len(members), func(job int) (err error) {
		cell, training := members[job], base
		if !reflect.DeepEqual(r.recipes[cell][seed], r.recipes[members[0]][seed]) {
			if training, err = train(cell, base); err != nil {
				return r.configurations[cell].blame(err)
			}
		}
		var found []data.Relation
		for _, doc := range split.Eval {
			relations, err := r.configurations[cell].parse(training, doc)
			if err != nil {
				return err
			}
			found = append(found, relations...)
		}
		r.found[cell][seed] = append(r.found[cell][seed], found)
		return nil
	})
}

var inCoNLL = scorer.Options{Senses: data.CoNLL}

// goldOf numbers the gold relations anew, because a file may use an ID twice.
func goldOf(splits ...Split) (gold []data.Relation) {
	for _, split := range splits {
		for _, doc := range split.Eval {
			for _, relation := range doc.Relations {
				relation.DocID, relation.ID = doc.ID, len(gold)+1
				gold = append(gold, relation)
			}
		}
	}
	return gold
}

func (r *pipelineRun) summarize(cell int) (*outcome, error) {
	var seeds, folds []*scorer.Result
	for _, found := range r.found[cell] {
		result, err := scorer.Score(goldOf(r.splits...), slices.Concat(found...), inCoNLL)
		if err != nil {
			return nil, err
		}
		seeds = append(seeds, result)
	}
	for i, split := range r.splits {
		if gold := goldOf(split); len(gold) > 0 {
			result, err := scorer.Score(gold, r.found[cell][0][i], inCoNLL)
			if err != nil {
				return nil, err
			}
			folds = append(folds, result)
		}
	}
	r.scored = append(r.scored, seeds)
	o := &outcome{Cell: Cell{Name: r.configurations[cell].Name, Others: map[string]Score{}}}
	for _, result := range seeds {
		right, err := foundRight(result)
		if err != nil {
			return nil, err
		}
		o.right, o.Items = append(o.right, right), len(right)
	}
	for figure, name := range scorer.FigureNames {
		var runs []tallies
		for _, result := range seeds {
			runs = append(runs, r.byDocument(result, figure))
		}
		var ofFolds []scorer.Ratio
		for _, result := range folds {
			ofFolds = append(ofFolds, result.All.Each()[figure].F1())
		}
		o.Others[name] = newScore(runs, ofFolds)
	}
	o.Score = o.Others["parser"]
	delete(o.Others, "parser")
	return o, nil
}

// byDocument has the evaluation documents in the same order for any result, each ID once.
func (r *pipelineRun) byDocument(result *scorer.Result, figure int) (t tallies) {
	counts := map[string]scorer.Counts{}
	for i := range result.Documents {
		counts[result.Documents[i].Name] = *result.Documents[i].All.Each()[figure]
	}
	for _, split := range r.splits {
		for _, doc := range split.Eval {
			t = append(t, counts[doc.ID])
			delete(counts, doc.ID)
		}
	}
	return t
}

// foundRight tells for each gold relation whether it was found, in an order that is the same for any system.
func foundRight(result *scorer.Result) ([]bool, error) {
	pairs, err := result.Pairs()
	pairs = slices.DeleteFunc(pairs, func(p scorer.Pair) bool { return p.Gold == nil })
	slices.SortStableFunc(pairs, func(a, b scorer.Pair) int {
		return cmp.Compare(a.Gold.ID, b.Gold.ID)
	})
	right := make([]bool, len(pairs))
	for i, pair := range pairs {
		right[i] = len(pair.Faults) == 0
	}
	return right, err
}

// bootstrap returns the p-value of a cell's parser F1 against the first cell's, or
// 0 if there is only one document. It draws both documents and seeds.
func (r *pipelineRun) bootstrap(cell int) float64 {
	parser := slices.Index(scorer.FigureNames[:], "parser")
	f1 := func(sums []int) float64 {
		return float64(scorer.Counts{Right: sums[0], System: sums[1], Gold: sums[2]}.F1())
	}
	var estimates []bootstrap.Estimate
	for _, results := range [][]*scorer.Result{r.scored[cell], r.scored[0]} {
		runs := make([]bootstrap.Run, len(results))
		for seed, result := range results {
			for _, c := range r.byDocument(result, parser) {
				runs[seed] = append(runs[seed], []int{c.Right, c.System, c.Gold})
			}
		}
		if len(runs[0]) < 2 {
			return 0
		}
		estimates = append(estimates, bootstrap.Draw(scorer.DefaultSamples, r.Seed, runs, f1)...)
	}
	return estimates[0].Minus(estimates[1]).P()
}
