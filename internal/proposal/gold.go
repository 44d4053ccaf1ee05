package proposal

import "github.com/hence/hence/data"

// Gold is an annotated relation as a model would have to propose it. Its
// arguments have no punctuation at their ends.
type Gold struct {
	Frame
	Type   data.Type
	Senses []data.Sense // empty if none has a place in the inventory

	Probabilities []data.SenseProbability // those of a model that labelled it, in the inventory
}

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

// GoldOf returns a document's relations with their senses in an inventory, and
// a reason for each that cannot be learned from, wholly or in part. The
// document must pass CheckSentences and CheckRelations.
func GoldOf(doc *data.Document, inventory data.Inventory) (gold []Gold, reasons []string) {
	for i := range doc.Relations {
		g, reason := goldOf(doc, &doc.Relations[i])
		if reason != "" {
			reasons = append(reasons, reason)
			continue
		}
		for _, s := range doc.Relations[i].Senses {
			if mapped, ok := s.In(inventory); ok {
				g.Senses = append(g.Senses, mapped)
			}
		}
		for _, p := range doc.Relations[i].Probabilities {
			if mapped, ok := p.Sense.In(inventory); ok && p.Probability > 0 {
				g.Probabilities = append(g.Probabilities, data.SenseProbability{Sense: mapped, Probability: p.Probability})
			}
		}
		if len(g.Senses) == 0 {
			reasons = append(reasons, "no full "+string(inventory)+" sense (the arguments are still learned)")
		}
		gold = append(gold, g)
	}
	return gold, reasons
}

func goldOf(doc *data.Document, r *data.Relation) (g Gold, unusable string) {
	connective := r.Connective.Tokens.Sorted()
	arg1, arg2 := doc.TrimSpan(r.Arg1.Tokens.Sorted()), doc.TrimSpan(r.Arg2.Tokens.Sorted())
	switch {
	case r.Type == data.NoRel || r.Sense() == data.Sense(data.NoRel):
		return g, "NoRel"
	case r.Type == "":
		return g, "no type"
	case len(arg1) == 0 || len(arg2) == 0:
		return g, "an argument without words"
	case r.Type == data.Explicit && len(connective) == 0:
		return g, "explicit, but without connective tokens"
	case r.Type != data.Explicit && r.Type != data.AltLex:
		connective = nil
	}
	g = Gold{Frame: FrameOf(doc, connective, arg1, arg2), Type: r.Type}
	if r.Type == data.AltLex && g.Kind.Signalled() {
		g.Kind = AtAltLex
	}
	return g, ""
}

// WithinSentences reports whether a fair share of the documents' relations
// without a signal lie inside a sentence, as in PDTB-3.
func WithinSentences(docs []*data.Document) bool {
	const fairShare = 0.15 // PDTB-2 has a few, at semicolons
	var kinds [Kinds]float64
	for _, doc := range docs {
		gold, _ := GoldOf(doc, data.Level1)
		for _, g := range gold {
			kinds[g.Kind]++
		}
	}
	return kinds[AtClause] > fairShare*(kinds[AtClause]+kinds[AtSentence])
}
