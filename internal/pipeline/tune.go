package pipeline

import (
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/sense"
)

// trial is a guess on a held-out document, and what was right about it.
type trial struct {
	guess
	connective, arguments, placed, whole bool
}

// Tune sets the decisions from the guesses on held-out documents: first the
// calibration, then the thresholds.
func (t *Training) Tune() {
	decisions := undecided()
	t.decide(decisions)
	if t.Folds > 0 {
		trials := t.trials()
		for kind := range decisions {
			decisions[kind].fitCalibration(trials, analysis.Kind(kind))
		}
		for i := range trials {
			g := &trials[i].guess
			placed := decisions[g.Kind].calibrate(g.Probability * g.Fit)
			g.placed, g.strength = placed, g.strength/g.placed*placed
		}
		if t.Thresholds {
			t.fitThresholds(&decisions, trials)
		}
	} else if t.Thresholds {
		for kind := range decisions {
			decisions[kind].MinSite = 0.5
		}
	}
	t.decide(decisions)
}

// undecided takes the stages' probabilities as they are, and keeps everything.
func undecided() (decisions [analysis.Kinds]Decision) {
	for kind := range decisions {
		decisions[kind].Slope = 1
	}
	return decisions
}

func (t *Training) decide(decisions [analysis.Kinds]Decision) {
	for i := range t.Models {
		t.Models[i].Decisions = decisions
	}
}

func (t *Training) trials() []trial {
	found := make([][]trial, len(t.Examples))
	t.forEach(func(i int, s *Stages, doc *analysis.Doc) {
		p := New(s, Output{Senses: data.CoNLL})
		goldAt := map[int][]*analysis.Gold{}
		for j := range t.Examples[i].Gold {
			g := &t.Examples[i].Gold[j]
			goldAt[g.At] = append(goldAt[g.At], g)
		}
		var pair sense.Pair
		for _, link := range p.links(doc) {
			if g, ok := p.guess(doc, link, &pair); ok {
				found[i] = append(found[i], judge(g, goldAt[g.At]))
			}
		}
	})
	return slices.Concat(found...)
}

func judge(g guess, gold []*analysis.Gold) trial {
	result := trial{guess: g}
	for _, right := range gold {
		connective, arguments := right.Connective.Equal(g.Connective), right.Arg1.Equal(g.Arg1) && right.Arg2.Equal(g.Arg2)
		result.connective = result.connective || connective && g.Kind == analysis.AtConnective && right.Kind == g.Kind
		result.arguments = result.arguments || arguments
		if connective && arguments {
			result.placed = true
			result.whole = result.whole || slices.ContainsFunc(right.Senses, func(s data.Sense) bool {
				mapped, _ := s.In(data.CoNLL)
				return s == g.deciding || mapped == g.deciding
			})
		}
	}
	return result
}

// fitCalibration is logistic regression by Newton's method, drawn a little
// towards no change so that a rare kind of site stays sane.
func (d *Decision) fitCalibration(trials []trial, kind analysis.Kind) {
	const pull, rounds, longestStep = 1.0, 25, 0.5
	for range rounds {
		slopeGradient, interceptGradient := pull*(d.Slope-1), pull*d.Intercept
		xx, x1, ones := pull, 0.0, pull
		for i := range trials {
			if trials[i].Kind != kind {
				continue
			}
			x := float64(analysis.LogOdds(trials[i].Probability * trials[i].Fit))
			p := logistic(d.Slope*x + d.Intercept)
			miss, weight := p, p*(1-p)
			if trials[i].placed {
				miss--
			}
			slopeGradient, interceptGradient = slopeGradient+miss*x, interceptGradient+miss
			xx, x1, ones = xx+weight*x*x, x1+weight*x, ones+weight
		}
		determinant := xx*ones - x1*x1
		slopeStep, interceptStep := (ones*slopeGradient-x1*interceptGradient)/determinant, (xx*interceptGradient-x1*slopeGradient)/determinant
		shrink := longestStep / max(longestStep, slopeStep, -slopeStep, interceptStep, -interceptStep)
		d.Slope, d.Intercept = d.Slope-shrink*slopeStep, d.Intercept-shrink*interceptStep
	}
}

// weights say how much each headline F1 counts when a threshold is chosen.
type weights struct{ connective, arguments, parser float64 }

// fitThresholds first decides which sites hold a relation, by connective and
// argument F1. Then it decides which relations are sure enough, by parser F1.
// That is flat near its top, so the other two count a little, to break ties.
func (t *Training) fitThresholds(decisions *[analysis.Kinds]Decision, trials []trial) {
	var relations, connectives int
	for _, e := range t.Examples {
		for _, g := range e.Gold {
			relations++
			connectives += count(g.Kind == analysis.AtConnective)
		}
	}
	quality := func(w weights) float64 {
		var kept, keptConnectives, rightConnectives, rightArguments, right int
		for i := range trials {
			if g := &trials[i]; decisions[g.Kind].keeps(&g.guess) {
				kept++
				keptConnectives += count(g.Kind == analysis.AtConnective)
				rightConnectives, rightArguments, right = rightConnectives+count(g.connective), rightArguments+count(g.arguments), right+count(g.whole)
			}
		}
		return w.connective*float64(rightConnectives)/float64(1+keptConnectives+connectives) +
			(w.arguments*float64(rightArguments)+w.parser*float64(right))/float64(kept+relations)
	}
	fit := func(w weights, thresholdOf func(*Decision) *float64) {
		const rounds, steps, stepsInOne = 2, 35, 50
		best := quality(w)
		for range rounds {
			for kind := range decisions {
				threshold := thresholdOf(&decisions[kind])
				chosen := *threshold
				for step := range steps + 1 {
					*threshold = float64(step) / stepsInOne
					if q := quality(w); q > best {
						best, chosen = q, *threshold
					}
				}
				*threshold = chosen
			}
		}
	}
	fit(weights{connective: 1, arguments: 1}, func(d *Decision) *float64 { return &d.MinSite })
	fit(weights{connective: 0.2, arguments: 0.1, parser: 1}, func(d *Decision) *float64 { return &d.MinConfidence })
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
