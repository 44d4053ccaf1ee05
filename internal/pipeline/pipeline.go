// Package pipeline runs the discourse stages over a parsed document, and trains them.
//
// A document flows one way: boundaries, connectives, their arguments, then the
// sites without a connective and theirs, and last senses.
// The presets differ only in which stages have a trained model.
package pipeline

import (
	"cmp"
	"slices"

	"github.com/hence/hence/argid"
	"github.com/hence/hence/data"
	"github.com/hence/hence/explicit"
	"github.com/hence/hence/implicit"
	"github.com/hence/hence/implicit/crossarg"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/internal/sense"
	"github.com/hence/hence/lexical"
)

// Stages are the trained parts of a model. They never change once built.
type Stages struct {
	Words          *lexical.Words
	Index          *crossarg.Table // nil for none
	Boundaries     argid.Boundaries
	Connectives    *explicit.Detector
	Ranker         *argid.Ranker     // nil for the rules
	ExplicitSenses *sense.Classifier // nil if the data had no such relation
	Sites          *implicit.Detector
	ImplicitSenses *sense.Classifier // nil if the data had no such relation
	Finisher       argid.Finisher
	Decisions      proposal.Decisions
}

// Pipeline is the stages as a proposal.Model. Each step is a field so that a
// study can put another in its place.
type Pipeline struct {
	*Stages

	FindConnectives func(*analysis.Doc) []analysis.Site
	FindSites       func(doc *analysis.Doc, explicit []analysis.Link, request proposal.Request) []analysis.Site
	Choose          func(*analysis.Doc, analysis.Site) (analysis.Link, bool)
	Finish          func(*analysis.Doc, *analysis.Link) bool
}

// New returns the pipeline of some stages.
func New(stages *Stages) *Pipeline {
	p := &Pipeline{
		Stages:          stages,
		FindConnectives: stages.Connectives.Find,
		FindSites:       stages.Sites.Find,
		Choose:          argid.Rules{}.Choose,
		Finish:          stages.Finisher.Finish,
	}
	if stages.Ranker != nil {
		p.Choose = stages.Ranker.Choose
	}
	return p
}

// propose returns the proposals whose anchors lie in a range of doc, in the order of the text.
func (p *Pipeline) propose(doc *analysis.Doc, own data.Range, request proposal.Request) []proposal.Proposal {
	links := p.signalledLinks(doc, request)
	if p.ImplicitSenses != nil {
		links = p.appendLinks(links, doc, p.FindSites(doc, links, request), request)
	}
	slices.SortStableFunc(links, func(a, b analysis.Link) int { return cmp.Compare(a.At, b.At) })
	proposals := make([]proposal.Proposal, 0, len(links))
	var pair sense.Pair
	for _, link := range links {
		if !own.Contains(link.At) || link.Probability < request.MinSite[link.Kind] {
			continue
		}
		if found := p.classify(doc, link, &pair); found.Classes != nil {
			proposals = append(proposals, found)
		}
	}
	return proposals
}

// signalledLinks follows up even an unlikely connective, because the sites without one depend on it.
func (p *Pipeline) signalledLinks(doc *analysis.Doc, request proposal.Request) []analysis.Link {
	p.markBoundaries(doc)
	return p.appendLinks(nil, doc, p.FindConnectives(doc), request)
}

func (s *Stages) markBoundaries(doc *analysis.Doc) {
	if s.Boundaries.Net != nil {
		s.Boundaries.Mark(doc)
	}
}

func (p *Pipeline) appendLinks(
	links []analysis.Link, doc *analysis.Doc, sites []analysis.Site, request proposal.Request,
) []analysis.Link {
	for _, site := range sites {
		link, ok := p.Choose(doc, site)
		if ok && !request.Untrimmed {
			ok = p.Finish(doc, &link)
		}
		if ok {
			links = append(links, link)
		}
	}
	return links
}

// classify gives a link its senses, and moves it to the positions of the whole document.
func (s *Stages) classify(doc *analysis.Doc, link analysis.Link, pair *sense.Pair) proposal.Proposal {
	p := proposal.Proposal{Frame: doc.FrameOf(&link), Site: link.Probability, Arguments: link.Fit}
	classifier := s.ImplicitSenses
	if link.Signalled() {
		classifier = s.ExplicitSenses
	}
	if classifier == nil {
		return p
	}
	s.describe(pair, doc, link)
	p.Classes, p.Senses = classifier.Classes, classifier.Classify(nil, pair)
	if len(pair.Votes) > 0 {
		votes := slices.Clone(pair.Votes)
		p.Infer = func(chosen data.Sense) string { return s.Index.Connective(votes, chosen) }
	}
	return p
}

// describe readies a pair for the sense features.
func (s *Stages) describe(pair *sense.Pair, doc *analysis.Doc, link analysis.Link) {
	pair.Reset(doc, link)
	if s.Index != nil && !link.Signalled() {
		pair.Votes = s.Index.Votes(pair.Votes, pair)
	}
}
