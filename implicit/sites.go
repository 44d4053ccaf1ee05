package implicit

import (
	"iter"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/internal/sense"
)

// leastBoundary is the chance of a boundary below which a clause is not considered.
const leastBoundary = 0.05

// Detector finds the sentences and clauses at which a relation begins without a
// connective. The zero Detector applies the rule of PDTB-2: neighbouring
// sentences of a paragraph are related unless an explicit relation joins them.
type Detector struct{ sentences, clauses linear.Model[*Place] }

// Place is a possible site, with the explicit relations around it.
type Place struct {
	sense.Pair // the text on either side
	signals    *signals
}

// signals indexes a document's explicit relations.
type signals struct {
	bySentence [][]*analysis.Link // of their connective
	byToken    map[int]*analysis.Link
}

func indexSignals(doc *analysis.Doc, explicit []analysis.Link) *signals {
	s := &signals{make([][]*analysis.Link, len(doc.Sentences)), make(map[int]*analysis.Link, len(explicit))}
	for i := range explicit {
		link := &explicit[i]
		sentence := doc.Tokens[link.At].Sentence
		s.bySentence[sentence], s.byToken[link.At] = append(s.bySentence[sentence], link), link
	}
	return s
}

// joined reports whether a likely explicit relation ties a sentence to the one before.
func (s *signals) joined(doc *analysis.Doc, sentence int) bool {
	return slices.ContainsFunc(s.bySentence[sentence], func(link *analysis.Link) bool {
		return link.Probability >= 0.5 && int(doc.Tokens[link.Arg1.Last()].Sentence) == sentence-1
	})
}

// sites yields every possible site, with the text on either side as its arguments.
func sites(doc *analysis.Doc) iter.Seq[analysis.Link] {
	return func(yield func(analysis.Link) bool) {
		var sides [2]data.Range
		link := func(kind proposal.Kind, at int) analysis.Link {
			site := analysis.Site{Kind: kind, At: at, Cue: doc.Tokens[at].Word, Probability: 1}
			return analysis.Link{Site: site, Arg1: sides[:1], Arg2: sides[1:]}
		}
		for i, s := range doc.Sentences {
			if s.Words.Len() == 0 {
				continue
			}
			if i > 0 && doc.Sentences[i-1].Words.Len() > 0 {
				sides = [2]data.Range{doc.Sentences[i-1].Words, s.Words}
				if !yield(link(proposal.AtSentence, s.Words.Start)) {
					return
				}
			}
			for at := s.Words.Start; at < s.Words.End; at++ {
				if startsClause(doc, at) {
					sides = clauseSides(doc, at)
					if !yield(link(proposal.AtClause, at)) {
						return
					}
				}
			}
		}
	}
}

// startsClause also takes a sentence that opens with a clause that has no finite verb: "Using this, we found".
func startsClause(doc *analysis.Doc, at int) bool {
	if !doc.Initial(at) {
		return doc.Tokens[at].Boundary > leastBoundary
	}
	for i := at; i != analysis.None && int(doc.Tokens[i].Left) == at; i = int(doc.Tokens[i].Head) {
		if t := &doc.Tokens[i]; t.Is(analysis.Clause) && !t.Is(analysis.Finite) && int(t.Head) > i {
			return true
		}
	}
	return false
}

// clauseSides returns the text from a word to the next likely boundary, and that
// on its other side: before it, or else after.
func clauseSides(doc *analysis.Doc, at int) [2]data.Range {
	const likely, longest = 0.5, 40
	words := doc.SentenceOf(at).Words
	piece := func(from, step int) int {
		i := from + step
		for n := 1; words.Contains(i) && doc.Tokens[i].Boundary < likely && n < longest; n++ {
			i += step
		}
		return min(max(i, words.Start), words.End)
	}
	own := data.Range{Start: at, End: piece(at, 1)}
	switch {
	case at > words.Start:
		return [2]data.Range{{Start: piece(at, -1), End: at}, own}
	case own.End < words.End:
		return [2]data.Range{{Start: own.End, End: piece(own.End, 1)}, own}
	}
	return [2]data.Range{own, own}
}

// Find returns the sites that are as likely as the request asks, given the explicit relations.
func (d *Detector) Find(doc *analysis.Doc, explicit []analysis.Link, request proposal.Request) []analysis.Site {
	var found []analysis.Site
	var buffer [2]float32
	place := Place{signals: indexSignals(doc, explicit)}
	for link := range sites(doc) {
		model, site := d.sentences, link.Site
		if site.Kind == proposal.AtClause {
			model = d.clauses
		}
		switch {
		case request.MinSite[site.Kind] == proposal.Never:
			continue
		case model.Net != nil:
			place.Reset(doc, link)
			site.Probability = model.Classify(buffer[:], &place)[1]
		case site.Kind == proposal.AtClause:
			continue
		case doc.SentenceOf(site.At).NewParagraph, place.signals.joined(doc, int(doc.Tokens[site.At].Sentence)):
			site.Probability = 0
		}
		if site.Probability >= request.MinSite[site.Kind] {
			found = append(found, site)
		}
	}
	return found
}

// Run implements stage.Stage.
func (d *Detector) Run(doc *analysis.Doc, request proposal.Request) {
	doc.Sites = d.Find(doc, doc.Links, request)
}

// Write implements stage.Stage.
func (d *Detector) Write(w *blob.Writer) {
	d.sentences.Write(w)
	d.clauses.Write(w)
}
