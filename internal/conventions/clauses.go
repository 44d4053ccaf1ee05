package conventions

import (
	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/outline"
	"github.com/hence/hence/internal/proposal"
)

var colon = outline.WordsOf(":")

// withoutLabels drops what stands around a sentence but is no part of it: "Results:" and "(Laughter)".
func (t *trimmer) withoutLabels(arg data.Span) data.Span {
	const longest = 4 // tokens
	doc, first := t.doc, arg.First()
	if t.manual == PDTB3 && first == doc.Trim(doc.Sentence(first)).Start {
		opening := outline.Between(first, min(first+longest, arg[0].End))
		end := outline.Find(opening, func(i int) bool { return doc.Is(i, colon) })
		if first > 0 && t.nesting(first-1) > 0 {
			end = t.partner(first-1, mark{opens: true})
		}
		if opening.Contains(end) && !outline.Any(outline.Between(first, end), doc.IsVerb) {
			arg = t.less(arg, outline.Between(first, end))
		}
	}
	return arg
}

// nearestClause keeps, of several full clauses in a sentence, the one that is nearest to the other argument.
func (t *trimmer) nearestClause(p *proposal.Proposal, arg, other data.Span) data.Span {
	if t.manual == PDTB2 || t.doc.Number(arg.First()) != t.doc.Number(arg.Last()) {
		return arg
	}
	whole, comesFirst := outline.Between(arg.First(), arg.Last()+1), arg.Last() < other.First()
	for i := whole.Start + 1; i < whole.End; i++ {
		switch {
		case !arg.Contains(i) || !t.opensConjunct(i, arg) || !outline.Any(outline.Between(i, whole.End), t.doc.IsVerb):
		case comesFirst:
			arg = t.less(arg, outline.Between(whole.Start, i))
		case p.Kind.Signalled() && t.crosses(&p.Frame):
			return arg // a "But" that opens a sentence mostly has all of it
		case i > p.Anchor && i > other.Last():
			return t.less(arg, outline.Between(i, whole.End))
		}
	}
	return arg
}

// opensConjunct reports whether a token joins a clause with its own subject to earlier words of a span: ", but we".
func (t *trimmer) opensConjunct(i int, within data.Span) bool {
	if !t.doc.Is(i, conjunctions) || !t.doc.IsMark(i-1) {
		return false
	}
	joined, isSignal := t.signalAt[i]
	head := t.doc.Head(i)
	return isSignal && overlap(joined.Arg1, within) && head > i && t.doc.Subject(head) != outline.None
}
