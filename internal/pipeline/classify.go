package pipeline

import (
	"fmt"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/sense"
)

// Classify gives each of a document's relations a type and a sense. It reads
// their token lists and nothing else of them.
func (p *Pipeline) Classify(source *data.Document) error {
	doc := analysis.Whole(source, p.Words)
	p.markBoundaries(doc)
	p.Connectives.Find(doc) // the sense features read where the other connectives are
	var pair sense.Pair
	for i := range source.Relations {
		given := &source.Relations[i]
		link := analysis.Link{Arg1: given.Arg1.Tokens.Sorted(), Arg2: given.Arg2.Tokens.Sorted(), Fit: 1}
		if len(link.Arg1) == 0 || len(link.Arg2) == 0 {
			return fmt.Errorf("relation %d of document %s has an argument without tokens", given.ID, source.ID)
		}
		if link.Site = unsignalledSite(doc, link.Arg1, link.Arg2); len(given.Connective.Tokens) > 0 {
			link.Site = p.Connectives.Identify(doc, given.Connective.Tokens.Sorted())
		}
		g, ok := p.guess(doc, link, &pair)
		if !ok {
			return fmt.Errorf("relation %d of document %s: the model's training data had no relation of its kind", given.ID, source.ID)
		}
		// The relation is known to exist, so it must have one of the wanted senses.
		g.placed = 1
		if _, inside := data.SenseHypophora.In(p.Senses); !inside {
			g.ruleOut(data.SenseHypophora)
		}
		r := p.relation(doc, &g)
		r.ID = given.ID
		r.Connective.Tokens, r.Arg1.Tokens, r.Arg2.Tokens = given.Connective.Tokens, given.Arg1.Tokens, given.Arg2.Tokens
		*given = r
	}
	return nil
}

// unsignalledSite returns the site that the parser would have to find for two arguments.
func unsignalledSite(doc *analysis.Doc, arg1, arg2 data.Span) analysis.Site {
	site := analysis.Site{Kind: analysis.AtClause, At: arg2.First(), Probability: 1}
	if words := doc.TrimSpan(arg2); words != nil {
		site.At = words.First()
	}
	if sentence := doc.SentenceOf(site.At); arg1.Last() < sentence.Start {
		site.Kind, site.At = analysis.AtSentence, min(site.At, sentence.Words.Start)
	}
	site.Cue = doc.Tokens[site.At].Word
	return site
}
