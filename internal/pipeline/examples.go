package pipeline

import (
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/explicit"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/internal/sense"
	"github.com/hence/hence/lexical"
)

// Skipped counts the relations that training leaves out, wholly or of one stage, by reason.
type Skipped map[string]int

// InventoryOf returns the senses that documents are annotated with.
func InventoryOf(docs []*data.Document) data.Inventory {
	var senses []data.Sense
	for _, doc := range docs {
		for i := range doc.Relations {
			senses = append(senses, doc.Relations[i].Senses...)
		}
	}
	return data.InventoryOf(senses)
}

// Examples readies documents for training. Neighbours with one ID are different
// parses of one document, and only the first counts in Skipped.
func Examples(docs []*data.Document, words *lexical.Words, inventory data.Inventory) ([]analysis.Example, Skipped) {
	examples, reasons := make([]analysis.Example, len(docs)), make([][]string, len(docs))
	parallel.For(len(docs), func(i int) {
		examples[i].Doc = analysis.Whole(docs[i], words)
		examples[i].Gold, reasons[i] = GoldOf(examples[i].Doc, inventory)
	})
	skipped := Skipped{}
	for i := range examples {
		if i > 0 {
			if examples[i].Number = examples[i-1].Number; docs[i].ID == docs[i-1].ID {
				continue
			}
			examples[i].Number++
		}
		for _, reason := range reasons[i] {
			skipped[reason]++
		}
	}
	return examples, skipped
}

// GoldOf returns the source's relations that lie within doc, and why any cannot be learned from.
func GoldOf(doc *analysis.Doc, inventory data.Inventory) (gold []analysis.Gold, reasons []string) {
	for i := range doc.Source.Relations {
		g, usable, reason := goldOf(doc, &doc.Source.Relations[i], inventory)
		if usable {
			gold = append(gold, g)
		}
		if reason != "" {
			reasons = append(reasons, reason)
		}
	}
	return gold, reasons
}

func goldOf(doc *analysis.Doc, r *data.Relation, inventory data.Inventory) (g analysis.Gold, usable bool, reason string) {
	var spans [3]data.Span
	for i, part := range r.Parts() {
		spans[i] = shifted(part.Tokens.Sorted(), -doc.Offset)
		if len(spans[i]) > 0 && (spans[i].First() < 0 || spans[i].Last() >= len(doc.Tokens)) {
			return g, false, ""
		}
	}
	connective := spans[0]
	g.Type, g.Arg1, g.Arg2, g.Fit = r.Type, doc.TrimSpan(spans[1]), doc.TrimSpan(spans[2]), 1
	switch {
	case r.Type == data.NoRel || r.Sense() == data.Sense(data.NoRel):
		return g, false, "NoRel"
	case r.Type == "":
		return g, false, "no type"
	case len(g.Arg1) == 0 || len(g.Arg2) == 0:
		return g, false, "an argument without words"
	case r.Type == data.Explicit && len(connective) == 0:
		return g, false, "explicit, but without connective tokens"
	case r.Type == data.Explicit:
		g.Site = explicit.SiteOf(doc, connective)
	case r.Type == data.AltLex && len(connective) > 0:
		g.Site = explicit.SiteOf(doc, connective)
		g.Kind = analysis.AtAltLex
	default:
		g.Site = unsignalledSite(doc, g.Arg1, g.Arg2)
	}
	for _, s := range r.Senses {
		if mapped, ok := s.In(inventory); ok {
			g.Senses = append(g.Senses, mapped)
		}
	}
	switch {
	case len(g.Senses) == 0:
		reason = "no full " + string(inventory) + " sense (the arguments are still learned)"
	case connective.Len() > explicit.MaxWords:
		reason = "a connective too long for the lexicon (the arguments and sense are still learned)"
	}
	return g, true, reason
}

// CountUnlearned adds the relations whose type or sense the recipe leaves out.
func (r *Recipe) CountUnlearned(examples []analysis.Example, skipped Skipped) {
	tasks := map[bool]sense.Task{true: r.ExplicitTask, false: r.ImplicitTask}
	learned := map[bool][]data.Sense{true: r.ExplicitTask.Senses(examples), false: r.ImplicitTask.Senses(examples)}
	for i, e := range examples {
		if i > 0 && e.Number == examples[i-1].Number {
			continue
		}
		for _, g := range e.Gold {
			isLearned := func(s data.Sense) bool { return slices.Contains(learned[g.Signalled()], s) }
			switch {
			case !tasks[g.Signalled()].Covers(&g):
				skipped["type "+string(g.Type)+", which the preset leaves out"]++
			case len(g.Senses) > 0 && !slices.ContainsFunc(g.Senses, isLearned):
				skipped["a sense too rare for the preset"]++
			}
		}
	}
}

// HasClauseRelations reports whether a fair share of the relations without a signal lie inside a sentence.
func HasClauseRelations(examples []analysis.Example) bool {
	const fairShare = 0.15 // PDTB-2 has a few, at semicolons
	var kinds [analysis.Kinds]float64
	for _, e := range examples {
		for _, g := range e.Gold {
			kinds[g.Kind]++
		}
	}
	return kinds[analysis.AtClause] > fairShare*(kinds[analysis.AtClause]+kinds[analysis.AtSentence])
}
