package disrpt

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/hence/hence/data"
)

// Parser is what Classify needs of a parser.Parser. It should keep every
// relation however unlikely, and give the probability of each sense.
type Parser interface {
	Parse(*data.Document) error
	Classify(*data.Document) error
}

// Classify fills in label and orig_label for the rows of one document. Of a row
// it reads the units' tokens and nothing else.
//
// No column says where the connective is, or which unit is Arg1. So the document
// is parsed, and a row takes a connective that lies in one of its units and
// points to the other. A row without one is classified as implicit.
func Classify(p Parser, doc *data.Document, rows []*Row) error {
	if err := checkUnits(doc, rows); err != nil {
		return err
	}
	for _, row := range rows {
		row.answer(commonestLabel, "")
	}
	if doc.Masked() || len(rows) == 0 {
		return nil
	}
	if err := p.Parse(doc); err != nil {
		return err
	}
	doc.Relations = place(doc, rows)
	if err := p.Classify(doc); err != nil {
		return err
	}
	for i, row := range rows {
		row.answer(likeliest(doc.Relations[i].Probabilities))
	}
	return nil
}

func checkUnits(doc *data.Document, rows []*Row) error {
	for _, row := range rows {
		if last := row.extent().End; last > len(doc.Tokens) {
			return fmt.Errorf("line %d has token %d, but document %s has %d tokens", row.Line, last, doc.ID, len(doc.Tokens))
		}
	}
	return nil
}

// signal is a connective that the parser found, with the pair of units that suits it best.
type signal struct {
	*data.Relation
	pair   string
	holder int // the unit that it lies in
	fit    float64
}

// place returns a relation for each row. Rows with the same units share out
// their connectives in the order of the text, as with "and then".
func place(doc *data.Document, rows []*Row) []data.Relation {
	rowsOf := map[string][]int{}
	for i, row := range rows {
		rowsOf[row.pair()] = append(rowsOf[row.pair()], i)
	}
	signalsOf := map[string][]signal{}
	for _, s := range matchSignals(doc.Relations, rows) {
		signalsOf[s.pair] = append(signalsOf[s.pair], s)
	}
	relations := make([]data.Relation, len(rows))
	for pair, indices := range rowsOf {
		signals := signalsOf[pair]
		slices.SortStableFunc(signals, func(a, b signal) int { return cmp.Compare(b.fit, a.fit) })
		signals = signals[:min(len(signals), len(indices))]
		slices.SortFunc(signals, inTextOrder)
		for n, i := range indices {
			r, units := &relations[i], rows[i].Units
			if len(signals) > 0 {
				s := signals[min(n, len(signals)-1)]
				r.Connective.Tokens, units = s.Connective.Tokens, [2]data.Span{units[1-s.holder], units[s.holder]}
			}
			r.ID, r.Arg1.Tokens, r.Arg2.Tokens = rows[i].Line, argument(doc, units[0], r), argument(doc, units[1], r)
		}
	}
	return relations
}

func (r *Row) pair() string { return r.fields[unitColumn] + " " + r.fields[unitColumn+1] }

func inTextOrder(a, b signal) int { return a.Connective.Tokens.First() - b.Connective.Tokens.First() }

func argument(doc *data.Document, unit data.Span, r *data.Relation) data.Span {
	if rest := unit.Without(r.Connective.Tokens); len(rest) > 0 {
		unit = rest
	}
	return doc.Trimmed(unit)
}

func matchSignals(found []data.Relation, rows []*Row) (signals []signal) {
	for i := range found {
		if len(found[i].Connective.Tokens) > 0 {
			signals = append(signals, signal{Relation: &found[i]})
		}
	}
	slices.SortFunc(signals, inTextOrder)
	for _, row := range rows {
		for holder, unit := range row.Units {
			first := sort.Search(len(signals), func(i int) bool { return signals[i].Connective.Tokens.First() >= unit.First() })
			for i := first; i < len(signals) && signals[i].Connective.Tokens.First() <= unit.Last(); i++ {
				if s, fit := &signals[i], fitOf(signals[i].Relation, unit, row.Units[1-holder]); fit > s.fit {
					s.pair, s.holder, s.fit = row.pair(), holder, fit
				}
			}
		}
	}
	return signals
}

// fitOf says how well a relation's arguments agree with the unit that holds its
// connective and with the other. It is 0 for a relation inside one unit, or to a third place.
func fitOf(r *data.Relation, holder, other data.Span) float64 {
	arg1, arg2 := r.Arg1.Tokens, slices.Concat(r.Connective.Tokens, r.Arg2.Tokens).Sorted()
	sameWay := (arg1.First() < holder.First()) == (other.First() < holder.First())
	internal := shared(arg1, holder) > shared(arg1, other)
	if !holder.Contains(r.Connective.Tokens.First()) || internal || !sameWay && shared(arg1, other) == 0 {
		return 0
	}
	return overlap(arg2, holder) + overlap(arg1, other)
}

func shared(a, b data.Span) int { return a.Len() - a.Without(b).Len() }

func overlap(a, b data.Span) float64 { return 2 * float64(shared(a, b)) / float64(a.Len()+b.Len()) }
