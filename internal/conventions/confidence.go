package conventions

import "github.com/hence/hence/internal/proposal"

// A model's calibration tells how often it matches its own training data. People
// draw arguments more freely, and agree with such a match only so often.
const (
	agreeWithin      = 0.8  // on a signal whose arguments are in its sentence
	agreeAcross      = 0.75 // on a signal that reaches out of its sentence
	agreeUnsignalled = 0.55
	ruleIsRight      = 0.6 // in place of the model's calibration, for arguments that a rule found
)

// minConfidence is about half of the F1 to be had, below which a relation lowers it. A signal
// counts towards connective F1 too, and the manuals give every pair of neighbours a relation.
var minConfidence = [proposal.Kinds]float64{proposal.AtConnective: 0.08, proposal.AtAltLex: 0.08, proposal.AtClause: 0.15}

// likely reports whether the model, by its own thresholds, has a relation at a proposal's site.
func (r *reading) likely(p *proposal.Proposal) bool { return r.learned.Decisions[p.Kind].Admits(p) }

// placed returns the model's calibrated probability for a proposal's connective and arguments.
func (r *reading) placed(p *proposal.Proposal) float32 {
	return float32(r.learned.Decisions[p.Kind].Placed(p))
}

// placedGivenSite is placed for a site that the manual is sure of.
func (r *reading) placedGivenSite(p proposal.Proposal) float32 {
	p.Site = 1
	return r.placed(&p)
}

// settle makes a site certain, and sets the probability that people would give it these arguments.
func (r *reading) settle(p *proposal.Proposal, placed float32) {
	agreement := float32(agreeWithin)
	if !p.Kind.Signalled() {
		agreement = agreeUnsignalled
	} else if r.crosses(&p.Frame) {
		agreement = agreeAcross
	}
	p.Site, p.Arguments = 1, placed*agreement
}

// crosses reports whether Arg1 ends in an earlier sentence than the anchor's.
func (r *reading) crosses(f *proposal.Frame) bool {
	return r.doc.Number(f.Arg1.Last()) < r.doc.Number(f.Anchor)
}
