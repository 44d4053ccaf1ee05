package conventions

import (
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/attribution"
	"github.com/hence/hence/internal/outline"
	"github.com/hence/hence/internal/proposal"
)

// withoutAttribution leaves out who is speaking, where the relation is between what is said.
func (t *trimmer) withoutAttribution(p *proposal.Proposal, arg data.Span) data.Span {
	for sentence, last := t.doc.Number(arg.First()), t.doc.Number(arg.Last()); sentence <= last; sentence++ {
		for _, phrase := range t.attributionsOf(sentence) {
			if overlap(arg, data.Span{phrase.Range}) && t.isDispensable(p, arg, phrase) {
				arg = t.less(arg, phrase.Range)
			}
		}
	}
	return arg
}

func (t *trimmer) attributionsOf(sentence int) []attribution.Phrase {
	phrases, ok := t.attributions[sentence]
	if !ok {
		phrases = t.speakers.Find(t.doc, t.doc.Sentences[sentence].Range)
		for i := range phrases {
			phrases[i].Range = t.withRemarks(phrases[i])
		}
		t.attributions[sentence] = phrases
	}
	return phrases
}

// withRemarks extends a closing "she said" over what follows it about the speaker: "who runs the bank".
func (t *trimmer) withRemarks(phrase attribution.Phrase) data.Range {
	doc := t.doc
	words := doc.Trim(doc.Sentence(phrase.Cue))
	rest := doc.Trim(outline.Between(phrase.End, words.End))
	closes := outline.Any(outline.Between(words.Start, phrase.Start), doc.IsFinite) && doc.IsMark(phrase.Start-1)
	if rest.Len() == 0 || !closes {
		return phrase.Range
	}
	tag := doc.Tokens[rest.Start].Tag
	isRemark := tag == "WDT" || tag == "WP" || tag == "VBG" || !outline.Any(rest, doc.IsVerb)
	if isRemark && rest.Start == phrase.End+1 && doc.Is(phrase.End, comma) {
		phrase.End = words.End
	}
	return phrase.Range
}

var (
	according = outline.WordsOf("according")
	present   = outline.WordsOf("i we you us me our my")
	negations = outline.WordsOf("not n't never no nobody neither deny denies denied doubt doubts doubted")
	questions = outline.WordsOf("whether if how why what when where who which")
)

// isDispensable reports whether an argument is what is said, rather than the saying of it.
func (t *trimmer) isDispensable(p *proposal.Proposal, arg data.Span, phrase attribution.Phrase) bool {
	doc := t.doc
	said := t.bare(arg.Without(data.Span{phrase.Range}))
	switch {
	case len(said) == 0 || !slices.ContainsFunc(said, func(r data.Range) bool { return outline.Any(r, doc.IsVerb) }):
		return false
	case p.Kind == proposal.AtAltLex && overlap(p.Connective, data.Span{phrase.Range}):
		return false
	case t.liesWithinSpeech(p, phrase):
		return true
	case outline.Any(phrase.Range, func(i int) bool { return doc.Is(i, negations) }):
		return false // what is said would turn into its opposite
	case doc.Is(phrase.Cue, according) && t.followsPassive(phrase):
		return false // "were stained according to the protocol" tells how
	case phrase.Start > said.First():
		return t.isParenthetical(phrase) && !t.attachesTo(p, phrase)
	case doc.Is(said.First(), questions) && doc.Head(said.First()) != outline.None && !t.opensRelation(said.First()):
		return false // "asked whether it rained" states nothing
	}
	return !t.attachesTo(p, phrase) && (t.crosses(&p.Frame) || p.Kind == proposal.AtAltLex) && t.isReported(phrase)
}

func (t *trimmer) followsPassive(phrase attribution.Phrase) bool {
	before := outline.Between(t.doc.Sentence(phrase.Cue).Start, phrase.Start)
	isPassive := func(i int) bool { return t.doc.Tokens[i].Label == "aux:pass" }
	isName := func(i int) bool { return t.doc.Tokens[i].Tag == "NNP" }
	return outline.Any(before, isPassive) && !outline.Any(phrase.Range, isName)
}

func (t *trimmer) opensRelation(at int) bool {
	_, ok := t.signalAt[at]
	return ok
}

// liesWithinSpeech reports whether the connective is inside the clause that a cue governs.
func (t *trimmer) liesWithinSpeech(p *proposal.Proposal, phrase attribution.Phrase) bool {
	if t.crosses(&p.Frame) || phrase.Contains(p.Anchor) {
		return false
	}
	if second := p.Arg2.First(); second > phrase.End && t.doc.Is(second, that) && t.doc.Label(second) == "mark" {
		return true // "said prices fell, but that they will rise"
	}
	said := t.doc.Child(phrase.Cue, "ccomp")
	return said != outline.None && t.doc.Subtree(said).Contains(p.Anchor)
}

// isParenthetical is "Prices fell, she said", but not "Prices fell and she said why".
func (t *trimmer) isParenthetical(phrase attribution.Phrase) bool {
	after := phrase.End
	return t.doc.IsMark(phrase.Start-1) && (after == t.doc.Sentence(phrase.Cue).End || t.doc.IsMark(after))
}

// attachesTo reports whether the relation is about the act of saying: "she said before she left".
func (t *trimmer) attachesTo(p *proposal.Proposal, phrase attribution.Phrase) bool {
	sense, _, _ := p.Likeliest(data.Level1)
	if p.Kind.Signalled() && sense == "Temporal" && t.crosses(&p.Frame) {
		return phrase.Cue > p.Anchor && !t.isParenthetical(phrase)
	}
	return p.Kind != proposal.AtSentence && !t.crosses(&p.Frame) && phrase.Start < p.Anchor && p.Anchor <= phrase.End+1
}

// isReported tells another's words from the writer's own "I think", "we found" and "the data show".
func (t *trimmer) isReported(phrase attribution.Phrase) bool {
	subject := t.doc.Subject(phrase.Cue)
	return attribution.IsSpeech(t.doc, phrase.Cue) && (subject == outline.None || !t.doc.Is(subject, present))
}
