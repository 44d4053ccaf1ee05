package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/implicit"
	"github.com/hence/hence/implicit/crossarg"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/internal/pipeline"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/internal/sense"
	"github.com/hence/hence/internal/stage"
	"github.com/hence/hence/internal/table"
)

// Figure names what the inference study plots.
type Figure string

// The figures.
const (
	SizeFigure    Figure = "size"     // accuracy against the size of the index
	TriggerFigure Figure = "triggers" // Figure 5 of the paper
)

// variant is a system of inference with its answers.
type variant struct {
	name string
	crossarg.System
	judged   []crossarg.Judged
	replaced map[crossarg.Cue]int // connectives whose vote went to a trigger, with their usual class
}

// inferenceRun is the implicit relations of a study, each with the priors of its split.
type inferenceRun struct {
	*Setup
	targets []crossarg.Target
	priors  []crossarg.Priors
}

// Inference rebuilds Tables 6, 7, 8, 10 and 11 and Figure 5 of Hong et al.
// (2012) on an index, and adds our own steps and the effect of the index's size.
// The training documents give the priors of connectives, Figure 5 and the supervised baseline.
// The setup's options must have the table that was distilled from the index.
func Inference(s *Setup, index *crossarg.Index, figure Figure) (*Report, error) {
	r := &inferenceRun{Setup: s}
	for _, split := range s.Splits() {
		targets := slices.DeleteFunc(crossarg.Targets(split.Eval), func(t crossarg.Target) bool { return len(t.Gold) == 0 })
		r.targets = append(r.targets, targets...)
		r.priors = append(r.priors, slices.Repeat([]crossarg.Priors{crossarg.CountPriors(split.Train)}, len(targets))...)
	}
	if len(r.targets) == 0 {
		return nil, errors.New("the evaluation data has no implicit relation with a sense")
	}
	paper, filters, ours := paperVariants(), filterVariants(), ourVariants()
	all := slices.Concat(paper, filters, ours)
	if err := r.answer(index, s.Prepared.Given.Votes, all); err != nil {
		return nil, err
	}
	sizes, sizePlot, err := r.sizeCurve(index, []*variant{paper[1], paper[3], ours[len(ours)-2], ours[len(ours)-1]})
	if err != nil {
		return nil, err
	}
	supervised, err := r.supervised()
	if err != nil {
		return nil, err
	}
	triggers, triggerPlot := triggerFigure(s.Splits()[0].Train)
	systems := append(slices.Clone(paper), ours[len(ours)-1])
	report := &Report{Study: "inference", Measure: "Accuracy", Plot: sizePlot, Tables: []table.Table{
		accuracyTable(systems, fmt.Sprintf("%d implicit relations, %d indexed pairs", len(r.targets), index.Len())),
		rightTable(systems[1:]), replacedTable(paper[3]),
		scoreTable("Table 10: filters on System 3 (%)", append([]*variant{paper[2]}, filters...)),
		scoreTable("Table 11: all methods (%)", slices.Concat([]*variant{majorityOf(paper[0])}, systems[3:], supervised)),
		scoreTable("From System 2 to System 5, each step added to those above (%)", append([]*variant{paper[1]}, ours...)),
		sizes, triggers,
	}}
	for _, v := range slices.Concat([]*variant{majorityOf(paper[0])}, all, supervised) {
		report.Cells = append(report.Cells, v.tested())
	}
	if figure == TriggerFigure {
		report.Plot = triggerPlot
	}
	return report, nil
}

func numbered(n int) *variant {
	system, _ := crossarg.Numbered(n) // every caller names one that exists
	return &variant{name: fmt.Sprint("System ", n), System: system}
}

func paperVariants() []*variant {
	return []*variant{numbered(1), numbered(2), numbered(3), numbered(4)}
}

func filterVariants() (variants []*variant) {
	for _, filter := range crossarg.Filters[1:] {
		v := numbered(3)
		v.name, v.Filter = v.name+" + "+string(filter), filter
		variants = append(variants, v)
	}
	return variants
}

// ourVariants ends with the table alone and System 5.
func ourVariants() (variants []*variant) {
	system, final := numbered(2).System, numbered(crossarg.Systems)
	add := func(name string, s crossarg.System) { variants = append(variants, &variant{name: name, System: s}) }
	system.Nearest = final.Nearest
	add("more pairs", system)
	system.Pool = true
	add("pooled by sense", system)
	system.Weigh = true
	add("weighted by similarity", system)
	system.Correction = final.Correction
	add("corrected for frequency", system)
	system.ByVectors = true
	add("(vector similarity, not kept)", system)
	system = final.System
	system.TableShare = 1
	add("(the table alone)", system)
	return append(variants, final)
}

// answer runs some variants on an index and its table.
func (r *inferenceRun) answer(index *crossarg.Index, votes *crossarg.Table, variants []*variant) error {
	positions := slices.Collect(data.Span{{End: len(r.targets)}}.All())
	answers := parallel.Map(parallel.Each(positions), func(i int) (inferences []crossarg.Inference, err error) {
		engine := crossarg.Engine{Source: crossarg.Remember(index), Priors: r.priors[i], Table: votes, Vectors: &r.Prepared.Given.Words.Vectors}
		for _, v := range variants {
			engine.System = v.System
			inference, failure := engine.Infer(context.Background(), &r.targets[i].Pair)
			inferences, err = append(inferences, inference), cmp.Or(err, failure)
		}
		return inferences, err
	})
	done := 0
	for inferences, err := range answers {
		if err != nil {
			return err
		}
		for i, v := range variants {
			v.record(&r.targets[done], &inferences[i], r.priors[done])
		}
		if done++; r.Progress != nil {
			r.Progress(done, len(r.targets)+1)
		}
	}
	return nil
}

func (v *variant) record(target *crossarg.Target, inference *crossarg.Inference, priors crossarg.Priors) {
	v.judged = append(v.judged, crossarg.Judged{Gold: target.Gold, Sense: inference.Sense, Across: target.Across})
	if v.replaced == nil {
		v.replaced = map[crossarg.Cue]int{}
	}
	for _, voter := range inference.Voters {
		if voter.Vote != voter.Connective {
			v.replaced[crossarg.Cue{Text: voter.Connective.Text, Sense: priors.Class(voter.Connective)}]++
		}
	}
}

// supervised returns the preset's own classifier, trained on the level-1 senses
// of implicit relations and without votes, or nothing if there are none to learn from.
func (r *inferenceRun) supervised() ([]*variant, error) {
	v := &variant{name: "Supervised classifier, without votes"}
	trainer := sense.Trainer{Task: sense.Task{Types: []data.Type{data.Implicit}}, Known: implicit.SenseGroups}
	plan := r.Prepared.Recipe.Plans[pipeline.ImplicitSenses]
	for _, split := range r.Splits() {
		train, _ := pipeline.Examples(split.Train, r.Prepared.Given.Words, data.Level1)
		problem, err := trainer.Pose(stage.Examples{Seen: train, All: train}, plan.Groups)
		if err != nil || len(problem.Sets) == 0 {
			return nil, err
		}
		trained, err := problem.Solve(train, plan)
		if err != nil {
			return nil, err
		}
		eval, _ := pipeline.Examples(split.Eval, r.Prepared.Given.Words, data.Level1)
		for _, e := range eval {
			v.judged = append(v.judged, judgeClassifier(trained[0], trainer.Task, e)...)
		}
	}
	return []*variant{v}, nil
}

// judgeClassifier runs a stage of senses on an example's gold arguments.
func judgeClassifier(classifier stage.Stage, task sense.Task, e analysis.Example) (judged []crossarg.Judged) {
	for _, g := range e.Gold {
		if !task.Covers(&g) || len(g.Senses) == 0 || crossarg.ClassOf(g.Senses[0]) < 0 {
			continue
		}
		e.Links = []analysis.Link{g.Link}
		classifier.Run(e.Doc, proposal.Request{})
		link := &e.Links[0]
		judged = append(judged, crossarg.Judged{
			Gold:   g.Senses,
			Sense:  link.Classes.Senses[kernel.ArgMax(link.Chances)],
			Across: e.Tokens[g.Arg1.Last()].Sentence != e.Tokens[g.Arg2.First()].Sentence,
		})
	}
	return judged
}

// majorityOf gives every relation of a variant the commonest class.
func majorityOf(v *variant) *variant {
	var best *variant
	for _, class := range crossarg.Classes {
		always := &variant{name: "Majority (" + string(class) + ")", judged: slices.Clone(v.judged)}
		for i := range always.judged {
			always.judged[i].Sense = class
		}
		if best == nil || always.accuracy() > best.accuracy() {
			best = always
		}
	}
	return best
}
