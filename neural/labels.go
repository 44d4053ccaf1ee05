package neural

import (
	"maps"
	"slices"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/proposal"
)

// labels is what a model learns from its training data by counting. It is stored as JSON.
type labels struct {
	Signalled     []data.Sense `json:"signalled"`
	Unsignalled   []data.Sense `json:"unsignalled"`
	Inserted      []insertion  `json:"inserted"`
	UnitRelations []string     `json:"unit_relations"`

	Kinds             [proposal.Kinds]bool `json:"kinds"` // those that the data has
	AltLexInArguments bool                 `json:"altlex_in_arguments"`

	// Temperatures soften the scores of senses with a signal and without one.
	Temperatures [2]float32 `json:"temperatures"`
}

// insertion is a connective that annotators insert, with the share of its uses that each sense has.
type insertion struct {
	Connective string                 `json:"connective"`
	Senses     map[data.Sense]float32 `json:"senses"`
}

func labelsOf(examples []*example) *labels {
	l := &labels{Temperatures: [2]float32{1, 1}}
	uses := map[string][]data.Sense{}
	altLexInside := 0 // less those outside
	for _, e := range examples {
		for _, g := range e.gold {
			l.Kinds[g.Kind] = true
			if g.Kind.Signalled() {
				l.Signalled = append(l.Signalled, g.Senses...)
			} else {
				l.Unsignalled = append(l.Unsignalled, g.Senses...)
			}
			if g.inserted != "" && len(g.Senses) > 0 {
				uses[g.inserted] = append(uses[g.inserted], g.Senses[0])
			}
			if g.Kind == proposal.AtAltLex {
				altLexInside += 2*count(g.Arg1.Contains(g.Anchor) || g.Arg2.Contains(g.Anchor)) - 1
			}
		}
		for _, unit := range e.units {
			l.UnitRelations = append(l.UnitRelations, unit.Relation)
		}
	}
	l.Signalled, l.Unsignalled, l.UnitRelations = distinct(l.Signalled), distinct(l.Unsignalled), distinct(l.UnitRelations)
	l.AltLexInArguments = altLexInside > 0
	for _, connective := range slices.Sorted(maps.Keys(uses)) {
		const fewest = 3
		if senses := uses[connective]; len(senses) >= fewest {
			shares := map[data.Sense]float32{}
			for _, s := range senses {
				shares[s] += 1 / float32(len(senses))
			}
			l.Inserted = append(l.Inserted, insertion{connective, shares})
		}
	}
	return l
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

func distinct[S ~string](list []S) []S {
	return slices.Clone(slices.Compact(slices.Sorted(slices.Values(list))))
}

// insertedOf returns the connective that a relation's annotator inserted, or "".
func insertedOf(r *data.Relation) string {
	if r.Type != data.Implicit || data.IsPunctuation(r.Connective.Text) {
		return ""
	}
	return strings.ToLower(strings.TrimSpace(r.Connective.Text))
}

func (l *labels) insertedWords() (words []string) {
	for _, i := range l.Inserted {
		words = append(words, i.Connective)
	}
	return words
}

// infer returns the connective that best fits both the text, which gave each
// its probability, and a sense of any inventory.
func (l *labels) infer(probabilities []float32, wanted data.Sense) (connective string) {
	isWanted := func(s data.Sense) bool {
		return s == wanted || slices.ContainsFunc(data.Inventories(), func(inventory data.Inventory) bool {
			mapped, ok := s.In(inventory)
			return ok && mapped == wanted
		})
	}
	senses := slices.DeleteFunc(slices.Clone(l.Unsignalled), func(s data.Sense) bool { return !isWanted(s) })
	var best float32
	for i, candidate := range l.Inserted {
		var share float32
		for _, s := range senses {
			share += candidate.Senses[s]
		}
		// Squared, so that a likely connective of another sense does not win by a stray use.
		if score := probabilities[i] * share * share; score > best {
			best, connective = score, candidate.Connective
		}
	}
	return connective
}
