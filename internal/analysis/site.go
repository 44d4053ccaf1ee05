package analysis

import (
	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/proposal"
)

// Site is a place where a relation may be, before its arguments are known.
type Site struct {
	Kind        proposal.Kind
	At          int       // first token of the connective, sentence or clause
	Connective  data.Span // empty without a signal
	Cue         Key       // the connective's words without modifiers, or else the first word
	Phrase      Key       // the connective's words, with modifiers
	Probability float32
}

// Signalled reports whether the site has a connective or AltLex phrase.
func (s *Site) Signalled() bool { return s.Kind.Signalled() }

// Link is a site with its arguments.
type Link struct {
	Site
	Arg1, Arg2 data.Span
	Fit        float32 // probability of the arguments, given the site
	Rivals     []Link  // other arguments, if they were asked for

	// What a sense classifier adds.
	Classes *proposal.Classes
	Chances []float32 // of each class
	Infer   func(data.Sense) string
}

// Gold is a relation to learn from.
type Gold struct {
	Link
	Type   data.Type
	Senses []data.Sense

	Probabilities []data.SenseProbability // if a model labelled it
}

// Example is a document to learn from.
type Example struct {
	*Doc
	Number int // shared by the different parses of one document
	Gold   []Gold

	ModelLabelled bool
}

// TrimSpan removes punctuation from both ends of a span, but not around its gaps.
func (d *Doc) TrimSpan(span data.Span) data.Span { return span.TrimFunc(d.isPunctuation) }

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

// ProposalOf returns a link in the positions of the whole document.
func (d *Doc) ProposalOf(link *Link) proposal.Proposal {
	p := proposal.Proposal{
		Frame: d.frameOf(link), Site: link.Probability, Arguments: link.Fit,
		Classes: link.Classes, Senses: link.Chances, Infer: link.Infer,
	}
	for i := range link.Rivals {
		p.Rivals = append(p.Rivals, proposal.Rival{Frame: d.frameOf(&link.Rivals[i]), Arguments: link.Rivals[i].Fit})
	}
	return p
}

func (d *Doc) frameOf(link *Link) proposal.Frame {
	return proposal.Frame{
		Kind:       link.Kind,
		Anchor:     link.At + d.Offset,
		Connective: link.Connective.Shifted(d.Offset),
		Arg1:       link.Arg1.Shifted(d.Offset),
		Arg2:       link.Arg2.Shifted(d.Offset),
	}
}

// LinkOf returns a frame as a certain link, or false if it does not lie within d.
// The Cue and Phrase of a signal are left to the lexicon.
func (d *Doc) LinkOf(f *proposal.Frame) (Link, bool) {
	link := Link{Arg1: f.Arg1.Shifted(-d.Offset), Arg2: f.Arg2.Shifted(-d.Offset), Fit: 1}
	link.Site = Site{Kind: f.Kind, At: f.Anchor - d.Offset, Connective: f.Connective.Shifted(-d.Offset), Probability: 1}
	for _, span := range []data.Span{link.Connective, link.Arg1, link.Arg2} {
		if len(span) > 0 && (span.First() < 0 || span.Last() >= len(d.Tokens)) {
			return link, false
		}
	}
	link.Cue = d.Tokens[link.At].Word
	return link, true
}
