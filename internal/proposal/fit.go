package proposal

import (
	"context"
	"math"
	"runtime"
	"slices"

	"github.com/hence/hence/data"
)

// Trial is a proposal for a held-out document, and what is right about it.
type Trial struct {
	*Proposal
	RightConnective bool // it is an explicit connective of the gold
	RightArguments  bool // both of them
	RightFrame      bool // the signal and both arguments
	Right           bool // the frame and the CoNLL sense
}

// Trials is what decisions are fitted to.
type Trials struct {
	All                    []Trial
	Relations, Connectives int // in the gold
}

// FitModel returns the decisions that suit a model on annotated documents with syntax, which it
// has not learned from. Without any relation to go by, they keep the sites that are likelier than not.
func FitModel(ctx context.Context, model Model, docs []*data.Document) (Decisions, error) {
	if !slices.ContainsFunc(docs, func(doc *data.Document) bool { return len(doc.Relations) > 0 }) {
		return EvenOdds(), nil
	}
	inventory, proposals := InventoryOf(docs), make([][]Proposal, len(docs))
	for i, doc := range docs {
		reading := model.Read(doc, runtime.GOMAXPROCS(0))
		all, err := reading.Propose(ctx, Likely())
		reading.Close()
		if err != nil {
			return Decisions{}, err
		}
		// A relation that the documents' inventory cannot hold is not wrong for being absent.
		proposals[i] = slices.DeleteFunc(all, func(p Proposal) bool {
			_, _, possible := p.Likeliest(inventory)
			return !possible
		})
	}
	return Judge(docs, proposals).Fit(), nil
}

// Judge compares annotated documents with what a model that has not seen them
// proposes for each, when asked for Likely. Spans must match exactly.
func Judge(docs []*data.Document, proposals [][]Proposal) *Trials {
	t := new(Trials)
	inventory := InventoryOf(docs)
	for i, doc := range docs {
		gold, _ := GoldOf(doc, inventory)
		goldAt := map[int][]Gold{}
		for _, g := range gold {
			goldAt[g.Anchor] = append(goldAt[g.Anchor], g)
			t.Relations++
			t.Connectives += count(g.Kind == AtConnective)
		}
		for j := range proposals[i] {
			p := &proposals[i][j]
			t.All = append(t.All, judge(p, goldAt[p.Anchor]))
		}
	}
	return t
}

func judge(p *Proposal, gold []Gold) Trial {
	t := Trial{Proposal: p}
	proposed, _, _ := p.Likeliest(data.CoNLL)
	isProposed := func(s data.Sense) bool {
		mapped, _ := s.In(data.CoNLL)
		return s == proposed || mapped == proposed
	}
	for _, g := range gold {
		signal := g.Connective.Equal(p.Connective)
		arguments := g.Arg1.Equal(p.Arg1) && g.Arg2.Equal(p.Arg2)
		t.RightConnective = t.RightConnective || signal && p.Kind == AtConnective && g.Kind == AtConnective
		t.RightArguments = t.RightArguments || arguments
		if signal && arguments {
			t.RightFrame = true
			t.Right = t.Right || slices.ContainsFunc(g.Senses, isProposed)
		}
	}
	return t
}

// Calibrate returns decisions whose confidence means what it says, and that keep everything.
func (t *Trials) Calibrate() Decisions {
	decisions := Undecided()
	for kind := range Kinds {
		t.calibrate(&decisions[kind], kind)
	}
	return decisions
}

// calibrate is logistic regression by Newton's method, drawn a little
// towards no change so that a rare kind of site stays sane.
func (t *Trials) calibrate(d *Decision, kind Kind) {
	const pull, rounds, longestStep = 1.0, 25, 0.5
	for range rounds {
		slopeGradient, interceptGradient := pull*(d.Slope-1), pull*d.Intercept
		xx, x1, ones := pull, 0.0, pull // the Hessian
		for _, trial := range t.All {
			if trial.Kind != kind {
				continue
			}
			x := float64(LogOdds(trial.Site * trial.Arguments))
			p := d.Placed(trial.Proposal)
			miss, weight := p-float64(count(trial.RightFrame)), p*(1-p)
			slopeGradient += miss * x
			interceptGradient += miss
			xx += weight * x * x
			x1 += weight * x
			ones += weight
		}
		determinant := xx*ones - x1*x1
		slopeStep := (ones*slopeGradient - x1*interceptGradient) / determinant
		interceptStep := (xx*interceptGradient - x1*slopeGradient) / determinant
		shrink := longestStep / max(longestStep, math.Abs(slopeStep), math.Abs(interceptStep))
		d.Slope -= shrink * slopeStep
		d.Intercept -= shrink * interceptStep
	}
}

// Fit calibrates, and then chooses thresholds. It first decides which sites hold
// a relation, by connective and argument F1, and then which relations are sure
// enough, by parser F1. That is flat near its top, so the other two break ties.
func (t *Trials) Fit() Decisions {
	s := search{Trials: t, decisions: t.Calibrate()}
	for _, trial := range t.All {
		s.strengths = append(s.strengths, s.decisions[trial.Kind].strength(trial.Proposal))
	}
	s.climb(weights{connective: 1, arguments: 1}, func(d *Decision) *float64 { return &d.MinSite })
	s.climb(weights{connective: 0.2, arguments: 0.1, parser: 1}, func(d *Decision) *float64 { return &d.MinConfidence })
	return s.decisions
}

// search looks for the best thresholds.
type search struct {
	*Trials
	strengths []float64 // for each trial
	decisions Decisions
}

// weights say how much each headline F1 counts when a threshold is chosen.
type weights struct{ connective, arguments, parser float64 }

// climb sets one threshold of each kind in turn to its best value.
func (s *search) climb(w weights, thresholdOf func(*Decision) *float64) {
	const rounds, steps, stepsInOne = 2, 35, 50
	best := s.quality(w)
	for range rounds {
		for kind := range s.decisions {
			threshold := thresholdOf(&s.decisions[kind])
			chosen := *threshold
			for step := range steps + 1 {
				*threshold = float64(step) / stepsInOne
				if q := s.quality(w); q > best {
					best, chosen = q, *threshold
				}
			}
			*threshold = chosen
		}
	}
}

func (s *search) quality(w weights) float64 {
	var kept, keptConnectives, connectives, arguments, right int
	for i, trial := range s.All {
		if d := &s.decisions[trial.Kind]; !d.Admits(trial.Proposal) || s.strengths[i] < d.MinConfidence {
			continue
		}
		kept++
		keptConnectives += count(trial.Kind == AtConnective)
		connectives += count(trial.RightConnective)
		arguments += count(trial.RightArguments)
		right += count(trial.Right)
	}
	return w.connective*float64(connectives)/float64(1+keptConnectives+s.Connectives) +
		(w.arguments*float64(arguments)+w.parser*float64(right))/float64(kept+s.Relations)
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
