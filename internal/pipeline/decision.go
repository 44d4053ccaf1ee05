package pipeline

import (
	"math"
	"slices"

	"github.com/hence/hence/internal/analysis"
)

// Decision turns the stages' probabilities at one kind of site into a
// confidence, and says which relations to keep.
type Decision struct {
	// The confidence in the connective and arguments is a logistic function of
	// the log-odds that the stages give them.
	Slope     float64 `json:"slope"`
	Intercept float64 `json:"intercept"`

	MinSite       float64 `json:"min_site_probability"`
	MinConfidence float64 `json:"min_confidence"`
}

func (d *Decision) calibrate(probability float32) float64 {
	return logistic(d.Slope*float64(analysis.LogOdds(probability)) + d.Intercept)
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func (d *Decision) admits(site *analysis.Site) bool { return float64(site.Probability) >= d.MinSite }

func (d *Decision) keeps(g *guess) bool { return d.admits(&g.Site) && g.strength >= d.MinConfidence }

// wantsSite spares the later stages a site that would not be kept. A connective
// always goes on, because the sites without one depend on it.
func (p *Pipeline) wantsSite(site *analysis.Site) bool {
	return site.Signalled() || p.Decisions[site.Kind].admits(site)
}

func (p *Pipeline) wants(g *guess) bool {
	s, probability, ok := g.label()
	switch decision := &p.Decisions[g.Kind]; {
	case !ok || p.Types != nil && !slices.Contains(p.Types, typeOf(g.Kind, s)):
		return false
	case p.MinConfidence != nil:
		return decision.admits(&g.Site) && g.placed*probability >= *p.MinConfidence
	default:
		return decision.keeps(g)
	}
}
