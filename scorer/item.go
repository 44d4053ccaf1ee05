package scorer

import (
	"encoding/binary"
	"slices"

	"github.com/hence/hence/data"
)

// item is a relation as it is compared: with mapped senses, and spans in the
// units of the match, which are tokens or letters.
type item struct {
	relation               *data.Relation
	explicit               bool
	senses                 []data.Sense
	connective, arg1, arg2 data.Span
	wordLength             func(word string) int // in those units; nil for tokens
}

func (it *item) sense() data.Sense {
	if len(it.senses) == 0 {
		return ""
	}
	return it.senses[0]
}

// accepts reports whether the system's first sense is any of the gold senses.
func (it *item) accepts(system *item) bool { return slices.Contains(it.senses, system.sense()) }

type document struct {
	id           string
	gold, system []*item
}

// byDocument gives the documents their own copies of the items.
func byDocument(gold, system []item) []document {
	var documents []document
	index := map[string]int{}
	of := func(it *item) *document {
		id := it.relation.DocID
		if _, ok := index[id]; !ok {
			index[id] = len(documents)
			documents = append(documents, document{id: id})
		}
		return &documents[index[id]]
	}
	for _, it := range gold {
		d := of(&it)
		d.gold = append(d.gold, &it)
	}
	for _, it := range system {
		d := of(&it)
		d.system = append(d.system, &it)
	}
	return documents
}

func (d document) only(s subset) document {
	keep := func(items []*item) []*item {
		return slices.DeleteFunc(slices.Clone(items), func(it *item) bool { return !s.holds(it) })
	}
	return document{d.id, keep(d.gold), keep(d.system)}
}

func (d document) score(table *senseTable, measure Measure) (Figures, error) {
	if measure.Match == Partial {
		return d.scorePartial(table, measure.Cutoff)
	}
	return d.scoreExact(table, measure), nil
}

// spanKey is equal for equal lists of positions.
func spanKey(s data.Span) string {
	key := make([]byte, 0, 32)
	key = binary.AppendVarint(key, int64(len(s)))
	for _, r := range s {
		key = binary.AppendVarint(binary.AppendVarint(key, int64(r.Start)), int64(r.End))
	}
	return string(key)
}

// asSet is Sorted, without a copy of the usual span of one run.
func asSet(s data.Span) data.Span {
	if len(s) < 2 {
		return s
	}
	return s.Sorted()
}

// overlap counts the positions that two spans have in common, taken as sets.
func overlap(a, b data.Span) Counts {
	a, b = asSet(a), asSet(b)
	counts := Counts{Gold: a.Len(), System: b.Len()}
	for len(a) > 0 && len(b) > 0 {
		counts.Right += max(0, min(a[0].End, b[0].End)-max(a[0].Start, b[0].Start))
		if a[0].End < b[0].End {
			a = a[1:]
		} else {
			b = b[1:]
		}
	}
	return counts
}

func within(inner, outer data.Span) bool {
	counts := overlap(inner, outer)
	return counts.Right == counts.Gold
}
