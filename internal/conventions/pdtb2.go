package conventions

import (
	"context"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/proposal"
)

// PDTB2 follows PDTB-2: its own 100 connectives with their modifiers, no
// coordination of verb phrases, no attribution in arguments, and a relation
// between neighbouring sentences of a paragraph unless a connective joins them.
func PDTB2(learned proposal.System) proposal.System {
	return proposal.System{Model: pdtb2Model{learned.Model}, Decisions: learned.Decisions}
}

type pdtb2Model struct{ proposal.Model }

func (m pdtb2Model) Read(doc *data.Document, threads int) proposal.Reading {
	return &pdtb2Reading{m.Model.Read(doc, threads), doc}
}

type pdtb2Reading struct {
	proposal.Reading
	doc *data.Document
}

func (r *pdtb2Reading) Classify(ctx context.Context, frames []proposal.Frame) ([]proposal.Proposal, error) {
	proposals, err := r.Reading.Classify(ctx, frames)
	ruleOutHypophora(proposals)
	return proposals, err
}

func (r *pdtb2Reading) Propose(ctx context.Context, request proposal.Request) ([]proposal.Proposal, error) {
	request.MinSite[proposal.AtAltLex], request.MinSite[proposal.AtClause] = proposal.Never, proposal.Never
	if request.MinSite[proposal.AtSentence] != proposal.Never {
		request.MinSite[proposal.AtConnective], request.MinSite[proposal.AtSentence] = 0, 0
	}
	proposals, err := r.Reading.Propose(ctx, request)
	if err != nil {
		return nil, err
	}
	proposals = r.annotated(proposals)
	var changed []int
	var frames []proposal.Frame
	kept := proposals[:0]
	for _, p := range proposals {
		f := r.reshape(p.Frame, request.Untrimmed)
		if len(f.Arg1) == 0 || len(f.Arg2) == 0 {
			continue
		}
		if f.Anchor != p.Anchor || !f.Arg1.Equal(p.Arg1) || !f.Arg2.Equal(p.Arg2) {
			changed = append(changed, len(kept))
			frames = append(frames, f)
		}
		p.Frame = f
		kept = append(kept, p)
	}
	again, err := r.Reading.Classify(ctx, frames)
	for i, p := range again {
		own := &kept[changed[i]]
		own.Classes, own.Senses, own.Infer = p.Classes, p.Senses, p.Infer
	}
	ruleOutHypophora(kept)
	return kept, err
}

// annotated keeps the proposals at the sites where PDTB-2 has a relation.
func (r *pdtb2Reading) annotated(proposals []proposal.Proposal) (kept []proposal.Proposal) {
	proposals = slices.DeleteFunc(proposals, func(p proposal.Proposal) bool {
		return p.Kind != proposal.AtSentence && !r.isConnective(&p.Frame)
	})
	joined := map[int]bool{} // sentences that a likely connective ties to the one before
	for _, p := range proposals {
		sentence := r.doc.SentenceAt(p.Anchor)
		if p.Kind == proposal.AtConnective && p.Site >= 0.5 && r.doc.SentenceAt(p.Arg1.Last()) == sentence-1 {
			joined[sentence] = true
		}
	}
	for _, p := range proposals {
		if p.Kind == proposal.AtSentence {
			sentence := r.doc.SentenceAt(p.Anchor)
			if joined[sentence] || r.doc.Sentences[sentence].NewParagraph {
				continue
			}
			p.Site = 1
		}
		kept = append(kept, p)
	}
	return kept
}

func (r *pdtb2Reading) isConnective(f *proposal.Frame) bool {
	if f.Kind != proposal.AtConnective {
		return false
	}
	head := headOf(r.doc, f.Connective)
	coordinates := slices.Contains([]string{"and", "or", "but", "for"}, head.Text)
	return head.PDTB2 && (!coordinates || opensFullClause(r.doc, f.Anchor))
}

// reshape moves modifiers into the connective and trims the arguments, which may leave one empty.
func (r *pdtb2Reading) reshape(f proposal.Frame, untrimmed bool) proposal.Frame {
	if f.Kind == proposal.AtConnective {
		f.Connective = r.doc.WithModifier(f.Connective)
		f.Anchor = f.Connective.First()
		f.Arg1, f.Arg2 = f.Arg1.Without(f.Connective), f.Arg2.Without(f.Connective)
	}
	if !untrimmed {
		f.Arg1, f.Arg2 = minimal(r.doc, f.Arg1), minimal(r.doc, f.Arg2)
	}
	return f
}

func ruleOutHypophora(proposals []proposal.Proposal) {
	for i := range proposals {
		if p := &proposals[i]; p.Classes != nil {
			p.RuleOut(data.SenseHypophora)
		}
	}
}
