package conventions

import (
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/attribution"
	"github.com/hence/hence/internal/outline"
	"github.com/hence/hence/internal/proposal"
)

// trimmer makes arguments minimal.
type trimmer struct {
	*reading
	speakers     *attribution.Model
	attributions map[int][]attribution.Phrase // by sentence, once asked for
	signalAt     map[int]proposal.Frame       // by the first token of its connective
}

func newTrimmer(r *reading, speakers *attribution.Model, signalled []proposal.Proposal) *trimmer {
	t := &trimmer{r, speakers, map[int][]attribution.Phrase{}, make(map[int]proposal.Frame, len(signalled))}
	for _, p := range signalled {
		if p.Kind == proposal.AtConnective {
			t.signalAt[p.Anchor] = p.Frame
		}
	}
	return t
}

// trim trims the arguments of each proposal, and drops any that is left without one.
func (t *trimmer) trim(proposals []proposal.Proposal) []proposal.Proposal {
	for i := range proposals {
		p := &proposals[i]
		if p.Kind == proposal.AtAltLex {
			upToArg2 := outline.Between(p.Anchor, p.Arg2.First()) // both manuals count the phrase as part of Arg2
			p.Arg2 = slices.Concat(p.Arg2, p.Connective, data.Span{upToArg2}).Sorted()
		}
		arg1, arg2 := t.minimal(p, p.Arg1, p.Arg2), t.minimal(p, p.Arg2, p.Arg1)
		p.Arg1 = t.balanced(arg1, arg2, p.Connective)
		p.Arg2 = t.balanced(arg2, p.Arg1, p.Connective)
	}
	return slices.DeleteFunc(proposals, func(p proposal.Proposal) bool { return len(p.Arg1) == 0 || len(p.Arg2) == 0 })
}

func (t *trimmer) minimal(p *proposal.Proposal, arg, other data.Span) data.Span {
	if arg = t.bare(arg); len(arg) == 0 {
		return nil
	}
	arg = t.withoutOpening(p, t.withoutLabels(arg))
	arg = t.withoutAttribution(p, t.nearestClause(p, arg, other))
	arg = t.withoutOpening(p, arg)
	if last := arg.Last(); t.doc.Tokens[last].Tag == "CC" {
		arg = t.less(arg, outline.Between(last, last+1))
	}
	return arg
}

// bare returns a span without punctuation at its ends or around its gaps.
func (t *trimmer) bare(span data.Span) data.Span {
	trimmed := make(data.Span, 0, len(span))
	for _, r := range span {
		trimmed = trimmed.Append(t.doc.Trim(r))
	}
	return trimmed
}

// less takes some tokens out of an argument, unless no word would be left.
func (t *trimmer) less(arg data.Span, cut data.Range) data.Span {
	if rest := t.bare(arg.Without(data.Span{cut})); len(rest) > 0 {
		return rest
	}
	return arg
}

// withoutOpening drops the words that only tie an argument to other text, one after another.
func (t *trimmer) withoutOpening(p *proposal.Proposal, arg data.Span) data.Span {
	for {
		opening := t.opening(p, arg)
		if opening.Len() == 0 || p.Connective.Contains(opening.Start) {
			return arg
		}
		rest := t.less(arg, opening)
		if rest.Len() == arg.Len() {
			return arg
		}
		arg = rest
	}
}

var (
	conjunctions = outline.WordsOf("and but or so yet")
	markers      = outline.WordsOf("now well so then anyway okay ok oh um uh")
	comma        = outline.WordsOf(",")
	that         = outline.WordsOf("that")
)

// opening returns the connective, discourse marker or "that" with which an argument begins, if any.
func (t *trimmer) opening(p *proposal.Proposal, arg data.Span) data.Range {
	doc, first := t.doc, arg.First()
	word := outline.Between(first, first+1)
	other, isSignal := t.signalAt[first]
	switch {
	case doc.Is(first, that):
		if doc.Label(first) == "mark" && !t.keepsThat(p, first) {
			return word
		}
	case t.manual == PDTB2 && (!isSignal || doc.Label(first) != "mark" || !p.Arg1.Contains(first)):
		return data.Range{} // its annotators keep other connectives, but for the "because" before an Arg1
	case isSignal && overlap(other.Arg1, arg) && overlap(other.Arg2, arg):
		return data.Range{} // the argument is that whole relation: "If it rains, we stay"
	case isSignal:
		return other.Connective[0]
	case doc.Is(first, conjunctions) && (doc.Tokens[first].Tag == "CC" || doc.Head(first) > first+1),
		doc.Is(first, markers) && (doc.Tokens[first].Tag == "UH" || first < arg.Last() && doc.Is(first+1, comma)):
		return word
	}
	return data.Range{}
}

// keepsThat is true where PDTB-2 counts the word as part of what is said, since the relation reaches outside it.
func (t *trimmer) keepsThat(p *proposal.Proposal, at int) bool {
	if t.manual != PDTB2 {
		return false
	}
	clause := t.doc.Head(at)
	return p.Kind == proposal.AtSentence || clause == outline.None || !t.doc.Subtree(clause).Contains(p.Anchor) ||
		p.Anchor < at
}

func overlap(a, b data.Span) bool {
	return slices.ContainsFunc(a, func(r data.Range) bool {
		return slices.ContainsFunc(b, func(s data.Range) bool { return r.Start < s.End && s.Start < r.End })
	})
}
