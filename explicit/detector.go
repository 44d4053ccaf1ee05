package explicit

import (
	"cmp"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/proposal"
)

// The uses of a phrase.
const (
	otherUse = iota
	connectiveUse
	altLexUse
	uses
)

// leastProbability is the chance below which a phrase is not followed up.
const leastProbability = 0.2

// Detector finds connectives. Without a classifier it takes every phrase of its lexicon for one.
type Detector struct {
	*Lexicon
	classifier linear.Model[*Match]
}

// NewDetector returns a detector without a classifier.
func NewDetector(lexicon *Lexicon) *Detector { return &Detector{Lexicon: lexicon} }

// Run leaves even an unlikely connective waiting for its arguments, because the
// sites without one depend on it.
func (d *Detector) Run(doc *analysis.Doc, _ proposal.Request) { doc.Sites = d.Find(doc) }

// Label identifies each signal. One that is given as an AltLex phrase stays so.
func (d *Detector) Label(doc *analysis.Doc) {
	for i := range doc.Links {
		if link := &doc.Links[i]; link.Signalled() {
			given := link.Kind
			link.Site = d.Identify(doc, link.Connective)
			link.Kind = max(link.Kind, given)
		}
	}
}

// Find returns the connectives of a document in order, and sets the Signal of their tokens.
func (d *Detector) Find(doc *analysis.Doc) []analysis.Site {
	var found, matches []analysis.Site
	var buffer [uses]float32
	var m Match
	for i := range doc.Tokens {
		doc.Tokens[i].Signal = 0
	}
	for _, sentence := range doc.Sentences {
		matches = d.matches(matches[:0], doc, sentence.Range)
		for i := range matches {
			if site := &matches[i]; d.classifier.Net != nil {
				m = Match{doc, matches, i}
				p := d.classifier.Classify(buffer[:], &m)
				site.Probability = 1 - p[otherUse]
				if p[altLexUse] > p[connectiveUse] {
					site.Kind = proposal.AtAltLex
				}
			}
		}
		found = appendDisjoint(found, doc, matches)
	}
	slices.SortFunc(found, func(a, b analysis.Site) int { return cmp.Compare(a.At, b.At) })
	return found
}

// appendDisjoint settles overlaps in favour of the likelier match, then the longer.
func appendDisjoint(found []analysis.Site, doc *analysis.Doc, matches []analysis.Site) []analysis.Site {
	slices.SortStableFunc(matches, func(a, b analysis.Site) int {
		return cmp.Or(cmp.Compare(b.Probability, a.Probability), cmp.Compare(b.Connective.Len(), a.Connective.Len()))
	})
	for _, site := range matches {
		free := site.Probability >= leastProbability
		for i := range site.Connective.All() {
			free = free && doc.Tokens[i].Signal == 0
		}
		if !free {
			continue
		}
		for i := range site.Connective.All() {
			doc.Tokens[i].Signal = site.Probability
		}
		found = append(found, site)
	}
	return found
}

// Identify returns the site of a given signal, which is a connective or else an AltLex phrase.
func (d *Detector) Identify(doc *analysis.Doc, signal data.Span) analysis.Site {
	phrase := PhraseOf(doc, signal)
	if i := slices.Index(d.unseen, phrase); i >= 0 {
		phrase = d.standIns[i]
	}
	site := siteOf(signal, phrase)
	switch known := slices.Contains(d.phrases, phrase); {
	case known && d.classifier.Net != nil:
		if p := d.classifier.Classify(nil, &Match{doc, []analysis.Site{site}, 0}); p[altLexUse] > p[connectiveUse] {
			site.Kind = proposal.AtAltLex
		}
	case !known && signal.Len() > 1 && !data.HeadOf(phrase).PDTB2:
		site.Kind = proposal.AtAltLex
	}
	return site
}

// Write implements stage.Stage.
func (d *Detector) Write(w *blob.Writer) {
	for _, list := range [][]string{d.phrases, d.modifiable, d.unseen, d.standIns} {
		blob.PutStrings(w, list)
	}
	d.classifier.Write(w)
}
