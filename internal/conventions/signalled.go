package conventions

import (
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/outline"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/internal/signal"
)

// signalled returns the relations that have a connective or an AltLex phrase. It reads
// the text for the manual's phrases, and takes from the model what that knows of each.
func (r *reading) signalled(proposed []proposal.Proposal) (found []proposal.Proposal) {
	proposedAt := make([]*proposal.Proposal, len(r.doc.Tokens)) // for each token of a signal
	for i := range proposed {
		for token := range proposed[i].Connective.All() {
			proposedAt[token] = &proposed[i]
		}
	}
	taken := make([]bool, len(r.doc.Tokens))
	reserve := func(span data.Span) {
		for token := range span.All() {
			taken[token] = true
		}
	}
	take := func(p proposal.Proposal) {
		reserve(p.Connective)
		if r.annotates(&p) {
			found = append(found, p)
		}
	}
	isFree := func(span data.Span) bool {
		return !slices.ContainsFunc(span, func(run data.Range) bool { return slices.Contains(taken[run.Start:run.End], true) })
	}
	for i := range r.doc.Tokens {
		for _, m := range signal.At(r.doc, i) {
			if !isFree(m.Tokens) {
				continue
			}
			if m.Use == signal.None {
				reserve(m.Tokens)
			} else if p, ok := r.listed(m, proposedAt[i]); ok {
				take(p)
			}
		}
	}
	for _, p := range proposed {
		if p.Kind.Signalled() && r.likely(&p) && isFree(p.Connective) {
			r.settle(&p, r.placed(&p))
			take(p)
		}
	}
	return found
}

// listed returns the relation that a phrase of the manual signals, if it does. own is
// what the model proposes at the phrase's first word, or nil.
func (r *reading) listed(m signal.Match, own *proposal.Proposal) (p proposal.Proposal, ok bool) {
	if own != nil && own.Connective.Last() != m.Tokens.Last() {
		if own.Connective.Last() > m.Tokens.Last() && len(own.Connective) == 1 && r.likely(own) && m.Use != signal.AltLex {
			m.Tokens = own.Connective // "in order to", in a corpus that has it so
		} else if m.Use == signal.Pair || len(own.Connective) == 1 {
			own = nil
		}
	}
	trusted := own != nil && r.likely(own)
	if !trusted && m.Ambiguous {
		return p, false
	}
	arg1, arg2, inUse := m.Arguments(r.doc)
	if !trusted && !inUse {
		return p, false
	}
	p.Frame = proposal.Frame{Connective: m.Modified(r.doc), Arg1: arg1, Arg2: arg2}
	p.Anchor = p.Connective.First()
	if m.Use == signal.AltLex {
		p.Kind = proposal.AtAltLex
	}
	placed := float32(ruleIsRight)
	if own != nil {
		p.Classes, p.Senses = own.Classes, own.Senses
	}
	if own != nil && (!inUse || !r.overrules(m, &p.Frame, &own.Frame)) {
		p.Arg1, p.Arg2 = own.Arg1.Without(p.Connective), own.Arg2.Without(p.Connective)
		if placed = r.placed(own); inUse && !m.Ambiguous {
			placed = max(placed, ruleIsRight*own.Arguments)
		}
	}
	if len(p.Arg1) == 0 || len(p.Arg2) == 0 {
		return p, false
	}
	r.settle(&p, placed)
	r.giveSenses(&p, m.Entry)
	if r.manual == PDTB2 && m.Use == signal.Pair && p.Arg1.Last() > p.Arg2.Last() {
		p.Arg1, p.Arg2 = p.Arg2, p.Arg1 // PDTB-2 takes "if … then" in the order of the text
		r.giveSenses(&p, conditionFirst)
	}
	return p, true
}

var conditionFirst = &signal.Entry{Senses: []signal.Share{{Sense: "Contingency.Condition.Arg1-as-cond", Share: 1}}}

var semicolon = outline.WordsOf(";")

// overrules reports whether the grammar leaves no doubt that the model has the wrong arguments.
func (r *reading) overrules(m signal.Match, byRule, own *proposal.Frame) bool {
	switch m.Use {
	case signal.AltLex:
		return true
	case signal.Subordinator, signal.Preposition, signal.Nominal, signal.Pair:
		return r.crosses(own)
	}
	return r.crosses(own) && !r.crosses(byRule) && r.doc.Is(byRule.Anchor-1, semicolon)
}

var (
	needSubject        = outline.WordsOf("as")
	needSubjectInPDTB2 = outline.WordsOf("and or but for")
)

// annotates reports whether the manual has a relation at such a signal.
func (r *reading) annotates(p *proposal.Proposal) bool {
	last := p.Connective.Last()
	switch {
	case p.Kind == proposal.AtAltLex:
		return r.manual == PDTB3 || r.crosses(&p.Frame)
	case p.Connective.Len() == 1 && r.doc.Is(last, needSubject) && !r.opensFullClause(last):
		return false // "as shown above"
	case r.manual == PDTB3:
		return true
	case p.Connective.Len() == 1 && r.doc.Is(last, needSubjectInPDTB2):
		return r.opensFullClause(last)
	}
	return data.HeadOf(r.doc.Words(p.Connective)).PDTB2
}

// opensFullClause reports whether a conjunction opens its sentence or a clause
// with a subject. It is also true where there is no tree to tell.
func (r *reading) opensFullClause(conjunction int) bool {
	head := r.doc.Head(conjunction)
	opensSentence := conjunction <= r.doc.Trim(r.doc.Sentence(conjunction)).Start
	return head < conjunction || opensSentence && r.doc.Label(conjunction) == "cc" || r.doc.Subject(head) != outline.None
}

// identify gives a signal that is known to be one the type and the senses that the manual has for it.
func (r *reading) identify(p *proposal.Proposal) {
	entry := signal.Identify(r.doc, p.Connective)
	if entry == nil {
		return
	}
	if p.Kind = proposal.AtConnective; entry.Use == signal.AltLex {
		p.Kind = proposal.AtAltLex
	}
	r.giveSenses(p, entry)
}
