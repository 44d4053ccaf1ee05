// Package conventions reshapes a model's proposals to follow an annotation
// manual. It turns one proposal.System into another, so it serves every model.
// docs/conventions.md describes the steps.
package conventions

import (
	"cmp"
	"context"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/attribution"
	"github.com/hence/hence/internal/outline"
	"github.com/hence/hence/internal/proposal"
)

// Manual is a version of the PDTB's annotation manual.
type Manual uint8

// The manuals.
const (
	PDTB2 Manual = iota
	PDTB3
)

// Training is what the conventions must know of a model's training data.
type Training struct {
	Senses    data.Inventory
	Converted bool // from RST, as GDTB was, so that its implicit senses have other shares than people give them
}

// Follow returns a system that follows the manual.
func (m Manual) Follow(learned proposal.System, training Training) proposal.System {
	decisions := proposal.Undecided() // the proposals come calibrated, and those at unlikely sites are gone
	for kind := range decisions {
		decisions[kind].MinConfidence = minConfidence[kind]
	}
	return proposal.System{Model: &model{m, learned, training}, Decisions: decisions}
}

type model struct {
	manual   Manual
	learned  proposal.System
	training Training
}

type reading struct {
	*model
	proposal.Reading
	doc *outline.Doc
}

func (m *model) Read(doc *data.Document, threads int) proposal.Reading {
	return &reading{m, m.learned.Model.Read(doc, threads), outline.Of(doc)}
}

func (r *reading) Propose(ctx context.Context, request proposal.Request) ([]proposal.Proposal, error) {
	speakers, err := attribution.Builtin()
	if err != nil {
		return nil, err
	}
	proposed, err := r.Reading.Propose(ctx, r.widened(request))
	if err != nil {
		return nil, err
	}
	signalled := r.signalled(proposed)
	all := slices.Concat(signalled, r.betweenSentences(proposed, signalled))
	if request.MinSite[proposal.AtClause] != proposal.Never {
		within, err := r.withinSentences(ctx, proposed, signalled)
		if err != nil {
			return nil, err
		}
		all = append(all, within...)
	}
	if !request.Untrimmed {
		all = newTrimmer(r, speakers, signalled).trim(all)
	}
	slices.SortStableFunc(all, func(a, b proposal.Proposal) int { return cmp.Compare(a.Anchor, b.Anchor) })
	return all, nil
}

// widened asks for every signal, since the other relations depend on them, and for every pair of sentences.
func (r *reading) widened(request proposal.Request) proposal.Request {
	wanted := request.MinSite
	request.MinSite = proposal.Likely().MinSite
	request.MinSite[proposal.AtSentence] = 0
	request.MinSite[proposal.AtClause] = max(wanted[proposal.AtClause], float32(r.learned.Decisions[proposal.AtClause].MinSite))
	if wanted[proposal.AtSentence] == proposal.Never {
		request.MinSite[proposal.AtSentence] = proposal.Never
	}
	if r.manual == PDTB2 {
		request.MinSite[proposal.AtClause] = proposal.Never
	}
	return request
}

func (r *reading) Classify(ctx context.Context, frames []proposal.Frame) ([]proposal.Proposal, error) {
	proposals, err := r.Reading.Classify(ctx, frames)
	for i := range proposals {
		if p := &proposals[i]; p.Kind.Signalled() {
			r.identify(p)
		} else if p.Classes != nil {
			r.reweigh(p)
		}
	}
	return proposals, err
}
