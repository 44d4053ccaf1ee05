package proposal

import (
	"math"

	"github.com/hence/hence/data"
)

// Decision turns a model's probabilities at one kind of site into a
// confidence, and says which relations to keep.
type Decision struct {
	// The confidence in the connective and arguments is a logistic function of
	// the log-odds that the model gives them.
	Slope     float64 `json:"slope"`
	Intercept float64 `json:"intercept"`

	MinSite       float64 `json:"min_site_probability"`
	MinConfidence float64 `json:"min_confidence"`
}

// Decisions has a Decision for each Kind.
type Decisions [Kinds]Decision

// Undecided takes a model's probabilities as they are, and keeps everything.
func Undecided() (decisions Decisions) {
	for kind := range decisions {
		decisions[kind].Slope = 1
	}
	return decisions
}

// EvenOdds takes a model's probabilities as they are, and keeps the sites that are likelier than not.
func EvenOdds() Decisions {
	decisions := Undecided()
	for kind := range decisions {
		decisions[kind].MinSite = 0.5
	}
	return decisions
}

// Placed returns the probability that a proposal's connective and arguments are right.
func (d *Decision) Placed(p *Proposal) float64 {
	return logistic(d.Slope*float64(LogOdds(p.Site*p.Arguments)) + d.Intercept)
}

// strength is what MinConfidence applies to. It is the confidence with the
// CoNLL sense, so that every inventory labels the same relations.
func (d *Decision) strength(p *Proposal) float64 {
	_, probability, _ := p.Likeliest(data.CoNLL)
	return d.Placed(p) * probability
}

// Admits reports whether a proposal's site is likely enough.
func (d *Decision) Admits(p *Proposal) bool { return float64(p.Site) >= d.MinSite }

// Keeps reports whether a proposal passes both thresholds.
func (d *Decision) Keeps(p *Proposal) bool { return d.Admits(p) && d.strength(p) >= d.MinConfidence }

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// LogOdds turns a probability into a number between -7 and 7.
func LogOdds(p float32) float32 {
	const margin = 1e-3
	return float32(math.Log(float64(p+margin) / float64(1-p+margin)))
}
