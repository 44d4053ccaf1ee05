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

// TrainDetector returns a detector for each fold of the plan, then one of all
// the examples, whose boundaries must be marked.
func TrainDetector(examples []analysis.Example, lexicon *Lexicon, plan linear.Plan) ([]*Detector, error) {
	groups, err := DetectorGroups.Select(plan.Groups)
	if err != nil {
		return nil, err
	}
	set := linear.NewSet(uses)
	var v linear.Vector
	for _, e := range examples {
		goldAt := map[int][]analysis.Gold{}
		for _, g := range e.Gold {
			goldAt[g.At] = append(goldAt[g.At], g)
		}
		for _, sentence := range e.Sentences {
			matches := lexicon.matches(nil, e.Doc, sentence.Range)
			for i, site := range matches {
				groups.Extract(&v, &Match{e.Doc, matches, i})
				set.Add(&v, e.Number, useOf(site, goldAt[site.At]))
			}
		}
	}
	return linear.CrossFit(set, plan, func(net *linear.Net) *Detector {
		return &Detector{lexicon, linear.Model[*Match]{Groups: groups, Net: net}}
	}), nil
}

func useOf(site analysis.Site, gold []analysis.Gold) int {
	use := otherUse
	for _, g := range gold {
		if g.Connective.Equal(site.Connective) && use != connectiveUse {
			if use = connectiveUse; g.Kind == proposal.AtAltLex {
				use = altLexUse
			}
		}
	}
	return use
}

// Write adds the detector to a part.
func (d *Detector) Write(w *blob.Writer) {
	for _, list := range [][]string{d.phrases, d.modifiable, d.unseen, d.standIns} {
		blob.PutStrings(w, list)
	}
	d.classifier.Write(w)
}

// ReadDetector reads what Write wrote.
func ReadDetector(r *blob.Reader) (*Detector, error) {
	list := wordList{blob.GetStrings[string](r), blob.GetStrings[string](r), blob.GetStrings[string](r), blob.GetStrings[string](r)}
	if r.Require(len(list.unseen) == len(list.standIns)); r.Err() != nil {
		return nil, r.Err()
	}
	classifier, err := linear.Read(r, DetectorGroups, uses)
	return &Detector{newLexicon(list), classifier}, err
}
