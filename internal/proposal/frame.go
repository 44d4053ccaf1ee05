package proposal

import "github.com/hence/hence/data"

// Kind is the sort of site, or place, where a relation is found.
type Kind uint8

// The kinds of site. Stored models depend on their numbers.
const (
	AtConnective Kind = iota
	AtAltLex          // a phrase that does a connective's work
	AtSentence        // no signal; Arg2 begins in this sentence, and Arg1 lies before it
	AtClause          // no signal; Arg2 begins here, and Arg1 is in the same sentence
	Kinds
)

// Signalled reports whether such a site has a connective or AltLex phrase.
func (k Kind) Signalled() bool { return k <= AtAltLex }

// Type returns the type of a relation with some sense at such a site.
func (k Kind) Type(s data.Sense) data.Type {
	switch {
	case k == AtConnective:
		return data.Explicit
	case k == AtAltLex:
		return data.AltLex
	case s == data.SenseEntRel:
		return data.EntRel
	case s == data.SenseHypophora:
		return data.Hypophora
	}
	return data.Implicit
}

// Frame is a relation without its sense. Its spans are sorted, and neither argument is empty.
type Frame struct {
	Kind       Kind
	Anchor     int       // first token of the connective, or first word of the sentence or clause
	Connective data.Span // empty without a signal
	Arg1, Arg2 data.Span
}

// FrameOf returns the frame that a model would have to find for some spans.
// Any signal is taken for a connective.
func FrameOf(doc *data.Document, connective, arg1, arg2 data.Span) Frame {
	f := Frame{Connective: connective, Arg1: arg1, Arg2: arg2}
	if len(connective) > 0 {
		f.Kind, f.Anchor = AtConnective, connective.First()
		return f
	}
	f.Kind, f.Anchor = AtClause, doc.Trimmed(arg2).First()
	if sentence := doc.Sentences[doc.SentenceAt(f.Anchor)]; arg1.Last() < sentence.Start {
		f.Kind, f.Anchor = AtSentence, min(f.Anchor, doc.TrimRange(sentence.Range).Start)
	}
	return f
}
