package analysis

import (
	"github.com/hence/hence/data"
)

// Kind is the sort of place where a relation is found.
type Kind uint8

// The kinds of site.
const (
	AtConnective Kind = iota
	AtAltLex          // a phrase that does a connective's work
	AtSentence        // no signal; Arg2 begins with this sentence
	AtClause          // no signal; Arg2 begins here, and Arg1 is in the same sentence
	Kinds
)

// Site is a place where a relation may be, before its arguments are known.
type Site struct {
	Kind        Kind
	At          int       // first token of the connective, sentence or clause
	Connective  data.Span // empty without a signal
	Cue         Key       // the connective's words without modifiers, or else the first word
	Phrase      Key       // the connective's words, with modifiers
	Probability float32
}

// Signalled reports whether the site has a connective or AltLex phrase.
func (s *Site) Signalled() bool { return s.Kind <= AtAltLex }

// Link is a site with its arguments.
type Link struct {
	Site
	Arg1, Arg2 data.Span
	Fit        float32 // probability of the arguments, given the site
}

// Gold is a relation to learn from.
type Gold struct {
	Link
	Type   data.Type
	Senses []data.Sense
}

// Example is a document to learn from.
type Example struct {
	*Doc
	Number int // shared by the different parses of one document
	Gold   []Gold
}

// TrimSpan removes punctuation from both ends of a span, but not around its gaps.
func (d *Doc) TrimSpan(span data.Span) data.Span {
	for len(span) > 0 && d.Trim(span[0]).Len() == 0 {
		span = span[1:]
	}
	for len(span) > 0 && d.Trim(span[len(span)-1]).Len() == 0 {
		span = span[:len(span)-1]
	}
	if len(span) == 0 {
		return nil
	}
	trimmed := append(data.Span(nil), span...)
	trimmed[0].Start, trimmed[len(span)-1].End = d.Trim(span[0]).Start, d.Trim(span[len(span)-1]).End
	return trimmed
}

// Bare returns the words of a span, without any punctuation, so that spans that
// differ only in that compare equal.
func (d *Doc) Bare(span data.Span) data.Span {
	var bare data.Span
	for i := range span.All() {
		if !d.Tokens[i].Is(Punctuation) {
			bare = bare.Append(data.Range{Start: i, End: i + 1})
		}
	}
	return bare
}

// Initial reports whether no word of its sentence comes before token i.
func (d *Doc) Initial(i int) bool { return i <= d.SentenceOf(i).Words.Start }

// Hinge returns the token by which a site hangs in the tree.
func (d *Doc) Hinge(site *Site) int {
	if site.Signalled() {
		return d.RootOf(site.Connective[:1])
	}
	return site.At
}
