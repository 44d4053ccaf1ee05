package pipeline

import (
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/explicit"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/internal/sense"
	"github.com/hence/hence/lexical"
)

// Skipped counts the relations that training leaves out, wholly or of one stage, by reason.
type Skipped map[string]int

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
			examples[i].Number = examples[i-1].Number
			if docs[i].ID == docs[i-1].ID {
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
	all, reasons := proposal.GoldOf(doc.Source, inventory)
	for _, g := range all {
		link, inside := doc.LinkOf(&g.Frame)
		if !inside {
			continue
		}
		if link.Signalled() {
			link.Site = explicit.SiteOf(doc, link.Connective)
			link.Kind = g.Kind
		}
		if len(g.Senses) > 0 && link.Connective.Len() > explicit.MaxWords {
			reasons = append(reasons, "a connective too long for the lexicon (the arguments and sense are still learned)")
		}
		gold = append(gold, analysis.Gold{Link: link, Type: g.Type, Senses: g.Senses, Probabilities: g.Probabilities})
	}
	return gold, reasons
}

// countUnlearned adds the relations whose type or sense the recipe leaves out.
func (r *Recipe) countUnlearned(examples []analysis.Example, skipped Skipped) {
	tasks := map[bool]sense.Task{true: r.ExplicitTask, false: r.ImplicitTask}
	learned := map[bool][]data.Sense{true: tasks[true].Senses(examples), false: tasks[false].Senses(examples)}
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
