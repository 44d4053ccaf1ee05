package disrpt

import (
	"slices"
	"sort"
	"strings"

	"github.com/hence/hence/data"
)

// Annotate gives a document with sentences the gold relations of its rows, to
// learn from. marked is its labelled connectives, in order. It returns the rows
// that are left out: those without a known sense or type, and explicit ones
// without a connective.
//
// No column says which connective is a row's, or which unit is Arg1. Rows
// choose their connectives from the smallest up, as larger ones hold theirs.
func Annotate(doc *data.Document, marked []data.Range, rows []*Row) (leftOut []*Row, err error) {
	if err := checkUnits(doc, rows); err != nil {
		return nil, err
	}
	a := annotator{doc: doc, marked: marked, taken: make([]bool, len(marked)), latest: map[string]*draft{}}
	bySize := slices.Clone(rows)
	slices.SortStableFunc(bySize, func(a, b *Row) int { return a.extent().Len() - b.extent().Len() })
	for _, row := range bySize {
		if !a.add(row) {
			leftOut = append(leftOut, row)
		}
	}
	for _, d := range a.drafts {
		a.addSecondPiece(d)
	}
	slices.SortFunc(a.drafts, func(a, b *draft) int { return a.row.Line - b.row.Line })
	doc.Relations = nil
	for _, d := range a.drafts {
		r := d.Relation
		r.Arg1.Tokens = argument(doc, d.row.Units[1-d.arg2], &r)
		r.Arg2.Tokens = argument(doc, d.row.Units[d.arg2], &r)
		doc.Relations = append(doc.Relations, r)
	}
	doc.Locate()
	return leftOut, nil
}

// draft is a relation that still lacks its arguments.
type draft struct {
	data.Relation
	row  *Row
	arg2 int // which unit
}

type annotator struct {
	doc    *data.Document
	marked []data.Range
	taken  []bool
	drafts []*draft
	latest map[string]*draft // by type and units
}

func (r *Row) extent() data.Range {
	return data.Range{
		Start: min(r.Units[0].First(), r.Units[1].First()),
		End:   max(r.Units[0].Last(), r.Units[1].Last()) + 1,
	}
}

func (r *Row) senses() (senses []data.Sense) {
	for name := range strings.SplitSeq(r.fields[senseColumn], ";") {
		if sense, known := data.ParseSense(name); known {
			senses = append(senses, sense)
		}
	}
	return senses
}

func (a *annotator) add(row *Row) bool {
	kind, err := data.ParseType(row.fields[typeColumn])
	d := &draft{Relation: data.Relation{ID: row.Line, Type: kind, Senses: row.senses()}, row: row, arg2: 1}
	if err != nil || len(d.Senses) == 0 {
		return false
	}
	key := string(kind) + " " + row.pair()
	twin := a.latest[key]
	switch {
	case kind == data.Explicit && a.takeConnective(d, twin != nil):
	case twin != nil: // a further sense has a row of its own
		more := slices.DeleteFunc(d.Senses, func(s data.Sense) bool { return slices.Contains(twin.Senses, s) })
		twin.Senses = append(twin.Senses, more...)
		return true
	case kind == data.Explicit:
		return false
	case a.opensWithSubordinate(row):
		d.arg2 = 0
	}
	a.drafts, a.latest[key] = append(a.drafts, d), d
	return true
}

// free lists the connectives in a unit that no row has yet.
func (a *annotator) free(unit data.Span) (indices []int) {
	first := sort.Search(len(a.marked), func(i int) bool { return a.marked[i].Start >= unit.First() })
	for i := first; i < len(a.marked) && a.marked[i].Start <= unit.Last(); i++ {
		if !a.taken[i] && unit.Contains(a.marked[i].Start) {
			indices = append(indices, i)
		}
	}
	return indices
}

// takeConnective prefers the first connective of the second unit, but a fronted
// clause has its own. That is its last one, as in "But when it rains".
func (a *annotator) takeConnective(d *draft, hasTwin bool) bool {
	first, second := a.free(d.row.Units[0]), a.free(d.row.Units[1])
	if len(first)+len(second) == 0 && !hasTwin { // the units may leave it between them
		second = a.free(data.Span{d.row.extent()})
	}
	var choice int
	switch {
	case len(first) > 0 && !hasTwin && (len(second) == 0 || a.opensWithSubordinate(d.row)):
		choice, d.arg2 = first[len(first)-1], 0
	case len(second) > 0:
		choice = second[0]
	default:
		return false
	}
	a.taken[choice], d.Connective.Tokens = true, data.Span{a.marked[choice]}
	return true
}

// addSecondPiece finds the rest of a connective such as "if ... then" in the other unit of the same sentence.
func (a *annotator) addSecondPiece(d *draft) {
	if d.Type != data.Explicit {
		return
	}
	own := d.Connective.Tokens[0]
	for _, i := range a.free(d.row.Units[1-d.arg2]) {
		if a.doc.SentenceAt(a.marked[i].Start) == a.doc.SentenceAt(own.Start) {
			a.taken[i], d.Connective.Tokens = true, data.Span{own, a.marked[i]}.Sorted()
			return
		}
	}
}

// opensWithSubordinate reports whether the first unit is an adverbial clause of the second, which makes it Arg2.
func (a *annotator) opensWithSubordinate(row *Row) bool {
	sentence := a.doc.Sentences[a.doc.SentenceAt(row.Units[1].First())]
	for i := max(sentence.Start, row.Units[0].First()); i < min(sentence.End, row.Units[0].Last()+1); i++ {
		t := &a.doc.Tokens[i]
		if t.Label == "advcl" && row.Units[0].Contains(i) && row.Units[1].Contains(sentence.Start+t.Head-1) {
			return true
		}
	}
	return false
}
