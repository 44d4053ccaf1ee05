// Package argid finds the two arguments of a relation. Rules does it with the
// patterns of Chiarcos and Schenk (2015), and Ranker by scoring the spans
// between likely clause boundaries. A Finisher then trims either's choice.
package argid

import (
	"slices"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/blob"
)

// Rules chooses arguments from punctuation and sentence boundaries alone.
type Rules struct{}

// Write stores nothing, as rules learn nothing.
func (Rules) Write(*blob.Writer) {}

// rule is one pattern. It returns no spans where it does not apply.
type rule func(place) (arg1, arg2 data.Span)

// The first rule that applies wins.
var connectiveRules = []rule{frontedClause, sentenceInitial, splitArgument, afterPunctuation}

// Choose returns the arguments at a site, or false if no pattern fits.
func (Rules) Choose(doc *analysis.Doc, site analysis.Site, _ bool) (analysis.Link, bool) {
	p := place{doc: doc, site: &site, sentence: doc.SentenceOf(site.At)}
	rules := connectiveRules
	if !site.Signalled() {
		rules = []rule{neighbouringSentences}
	}
	for _, apply := range rules {
		if arg1, arg2 := apply(p); len(arg1) > 0 && len(arg2) > 0 {
			return analysis.Link{Site: site, Arg1: arg1, Arg2: arg2, Fit: 1}, true
		}
	}
	return analysis.Link{}, false
}

type place struct {
	doc      *analysis.Doc
	site     *analysis.Site
	sentence *analysis.Sentence
}

// between returns a run of tokens, without the connective.
func (p place) between(start, end int) data.Span {
	return data.Span{}.Append(data.Range{Start: start, End: end}).Without(p.site.Connective)
}

func (p place) wholeSentence() data.Span { return p.between(p.sentence.Start, p.sentence.End) }

func (p place) previousSentence() data.Span {
	if p.sentence.Start == 0 {
		return nil
	}
	return data.Span{p.doc.SentenceOf(p.sentence.Start - 1).Range}
}

// afterConnective is the position that follows the connective's first piece.
func (p place) afterConnective() int { return p.site.Connective[0].End }

var comma = analysis.WordKey(",")

func (p place) isComma(i int) bool { return p.sentence.Contains(i) && p.doc.Tokens[i].Word == comma }

var subordinators = wordKeys("after although as because before if once since though unless until when whereas while")

func wordKeys(words string) (keys []analysis.Key) {
	for word := range strings.FieldsSeq(words) {
		keys = append(keys, analysis.WordKey(word))
	}
	return keys
}

// frontedClause is "While [Arg2], [Arg1]."
func frontedClause(p place) (arg1, arg2 data.Span) {
	start := p.afterConnective()
	if !p.doc.Initial(p.site.At) || !slices.Contains(subordinators, p.doc.Tokens[start-1].Word) || p.isComma(start) {
		return nil, nil
	}
	for i := start; i < p.sentence.End; i++ {
		if p.isComma(i) {
			return p.between(i+1, p.sentence.End), p.between(start, i)
		}
	}
	return nil, nil
}

// sentenceInitial is "[Arg1]. But [Arg2]."
func sentenceInitial(p place) (arg1, arg2 data.Span) {
	if !p.doc.Initial(p.site.At) {
		return nil, nil
	}
	return p.previousSentence(), p.wholeSentence()
}

// splitArgument is "[Arg1]. [Writing patterns], however, [is easy]."
func splitArgument(p place) (arg1, arg2 data.Span) {
	isFinite := func(t analysis.Token) bool { return t.Is(analysis.Finite) }
	if !p.isComma(p.site.At-1) || !p.isComma(p.afterConnective()) ||
		slices.ContainsFunc(p.doc.Tokens[p.sentence.Start:p.site.At], isFinite) {
		return nil, nil
	}
	return p.previousSentence(), p.wholeSentence()
}

// afterPunctuation is "[Arg1], but [Arg2]." The punctuation keeps out "chairman and chief executive".
func afterPunctuation(p place) (arg1, arg2 data.Span) {
	if p.doc.Initial(p.site.At) || !p.doc.Tokens[p.site.At-1].Is(analysis.Punctuation) {
		return nil, nil
	}
	return p.between(p.sentence.Start, p.site.At), p.between(p.afterConnective(), p.sentence.End)
}

// neighbouringSentences is "[Arg1]. [Arg2].", for a site without a connective.
func neighbouringSentences(p place) (arg1, arg2 data.Span) {
	return p.previousSentence(), p.wholeSentence()
}
