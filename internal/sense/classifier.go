package sense

import (
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/proposal"
)

// classifier is the stage that gives links the probability of each of its senses.
// Without classes it labels none.
type classifier struct {
	classes   *proposal.Classes
	model     linear.Model[*Pair]
	signalled bool // which links are its own
	voter     Voter
}

func (c *classifier) Run(doc *analysis.Doc, request proposal.Request) {
	if c.classes == nil {
		return
	}
	var pair Pair
	for i := range doc.Links {
		link := &doc.Links[i]
		if link.Signalled() != c.signalled || !doc.Own.Contains(link.At) || link.Probability < request.MinSite[link.Kind] {
			continue
		}
		pair.describe(doc, *link, c.voter)
		link.Classes, link.Chances = c.classes, c.model.Classify(nil, &pair)
		if c.voter != nil {
			votes := slices.Clone(pair.Votes)
			link.Infer = func(s data.Sense) string { return c.voter.Connective(votes, s) }
		}
	}
}

func (c *classifier) Label(doc *analysis.Doc) { c.Run(doc, proposal.Request{}) }

func (c *classifier) Write(w *blob.Writer) {
	if c.classes != nil {
		blob.PutStrings(w, c.classes.Senses)
		c.model.Write(w)
	}
}

// describe is Reset, with the votes if there is a voter.
func (p *Pair) describe(doc *analysis.Doc, link analysis.Link, voter Voter) {
	p.Reset(doc, link)
	if voter != nil {
		p.Votes = voter.Votes(p.Votes, p)
	}
}
