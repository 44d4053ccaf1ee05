package pipeline

import (
	"cmp"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/sense"
	"github.com/hence/hence/internal/vec"
)

// merging sums the probabilities of a classifier's senses into those of an inventory.
type merging struct {
	senses  []data.Sense
	outside []bool // for each of senses: the inventory has no place for it
	targets []int  // for each class
}

func newMerging(classes []data.Sense, inventory data.Inventory) merging {
	var m merging
	for _, class := range classes {
		target, ok := class.In(inventory)
		if !ok {
			target = class
		}
		if !slices.Contains(m.senses, target) {
			m.senses, m.outside = append(m.senses, target), append(m.outside, !ok)
		}
		m.targets = append(m.targets, slices.Index(m.senses, target))
	}
	return m
}

func (m *merging) sum(classes []float32) []float32 {
	sums := make([]float32, len(m.senses))
	for class, p := range classes {
		sums[m.targets[class]] += p
	}
	return sums
}

// labelling is a classifier with its two mergings. Relations are kept or
// dropped by their CoNLL sense, so that every inventory labels the same ones.
type labelling struct {
	*sense.Classifier
	deciding, wanted merging
}

func newLabelling(c *sense.Classifier, inventory data.Inventory) labelling {
	if c == nil {
		return labelling{}
	}
	return labelling{c, newMerging(c.Senses, data.CoNLL), newMerging(c.Senses, inventory)}
}

// guess is a link with its senses.
type guess struct {
	analysis.Link
	labels  *labelling
	classes []float32
	votes   []float32 // valid until the next guess

	placed   float64    // probability that the connective and arguments are right
	deciding data.Sense // the likeliest CoNLL sense
	strength float64    // probability that the relation is right with that sense
}

func (p *Pipeline) guess(doc *analysis.Doc, link analysis.Link, pair *sense.Pair) (guess, bool) {
	g := guess{Link: link, labels: &p.implicitLabels, placed: p.Decisions[link.Kind].calibrate(link.Probability * link.Fit)}
	if link.Signalled() {
		g.labels = &p.explicitLabels
	}
	if g.labels.Classifier == nil {
		return g, false
	}
	p.describe(pair, doc, link)
	g.classes, g.votes = g.labels.Classify(nil, pair), pair.Votes
	if p.PDTB2 {
		g.ruleOut(data.SenseHypophora)
	}
	sums := g.labels.deciding.sum(g.classes)
	best := vec.ArgMax(sums)
	g.deciding, g.strength = g.labels.deciding.senses[best], g.placed*float64(sums[best])
	return g, true
}

// ruleOut shares the probability of one sense among the others.
func (g *guess) ruleOut(s data.Sense) {
	class := slices.Index(g.labels.Senses, s)
	if class < 0 || len(g.classes) == 1 {
		return
	}
	const least = 1e-9
	g.classes[class] = 0
	var rest float32
	for _, p := range g.classes {
		rest += p + least
	}
	for i := range g.classes {
		g.classes[i] = (g.classes[i] + least) / rest
	}
}

// label returns the sense in the wanted inventory, or false if the likeliest has no place there.
func (g *guess) label() (s data.Sense, probability float64, ok bool) {
	sums := g.labels.wanted.sum(g.classes)
	best := vec.ArgMax(sums)
	return g.labels.wanted.senses[best], float64(sums[best]), !g.labels.wanted.outside[best]
}

// finest returns the likeliest of the classifier's own senses among those that merge into s.
func (g *guess) finest(s data.Sense) data.Sense {
	wanted, best := &g.labels.wanted, -1
	for class, p := range g.classes {
		if wanted.senses[wanted.targets[class]] == s && (best < 0 || p > g.classes[best]) {
			best = class
		}
	}
	return g.labels.Senses[best]
}

func typeOf(kind analysis.Kind, s data.Sense) data.Type {
	switch {
	case kind == analysis.AtConnective:
		return data.Explicit
	case kind == analysis.AtAltLex:
		return data.AltLex
	case s == data.SenseEntRel:
		return data.EntRel
	case s == data.SenseHypophora:
		return data.Hypophora
	}
	return data.Implicit
}

func (p *Pipeline) relation(doc *analysis.Doc, g *guess) data.Relation {
	s, probability, _ := g.label()
	r := data.Relation{Type: typeOf(g.Kind, s), Senses: []data.Sense{s}, Confidence: g.placed * probability}
	r.Finest = g.finest(s)
	r.Connective.Tokens, r.Arg1.Tokens, r.Arg2.Tokens = shifted(g.Connective, doc.Offset), shifted(g.Arg1, doc.Offset), shifted(g.Arg2, doc.Offset)
	if r.Type == data.Implicit && p.Index != nil {
		r.Connective.Text = p.Index.Connective(g.votes, s)
	}
	if p.Probabilities {
		for i, sum := range g.labels.wanted.sum(g.classes) {
			if !g.labels.wanted.outside[i] {
				r.Probabilities = append(r.Probabilities, data.SenseProbability{Sense: g.labels.wanted.senses[i], Probability: float64(sum)})
			}
		}
		slices.SortStableFunc(r.Probabilities, func(a, b data.SenseProbability) int { return cmp.Compare(b.Probability, a.Probability) })
	}
	return r
}

func shifted(span data.Span, offset int) data.Span {
	moved := slices.Clone(span)
	for i := range moved {
		moved[i].Start += offset
		moved[i].End += offset
	}
	return moved
}
