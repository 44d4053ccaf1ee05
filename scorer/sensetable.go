package scorer

import (
	"cmp"
	"slices"

	"github.com/hence/hence/data"
)

// Cell is one entry of the confusion matrix. The empty sense stands for "no relation".
type Cell struct {
	Gold   data.Sense `json:"gold"`
	System data.Sense `json:"system"`
	Count  int        `json:"count"`
}

// senseTable is the official scorers' confusion matrix for one subset.
type senseTable struct {
	rows       map[data.Sense]bool
	allowed    []data.Sense // the gold senses that count; nil for all
	cells      map[Cell]int // by Gold and System
	leftOut    tally
	rightItems map[*item]bool // the system's, under the parser figure
}

func newSenseTable(documents []document, s subset, senses senseScheme, options Options) *senseTable {
	t := &senseTable{rows: map[data.Sense]bool{}, cells: map[Cell]int{}, leftOut: tally{}, rightItems: map[*item]bool{}}
	if options.Rules == Rules2016 && senses.isCoNLL() {
		t.allowed = data.CoNLL.Senses()
	}
	for _, d := range documents {
		for _, it := range d.gold {
			if s.holds(it) && t.counts(it.sense()) {
				t.rows[it.sense()] = true
			}
		}
	}
	if options.Match == Partial {
		for _, sense := range senses.labels() {
			t.rows[sense] = true
		}
	}
	return t
}

func (t *senseTable) counts(gold data.Sense) bool {
	return t.allowed == nil || slices.Contains(t.allowed, gold)
}

// add enters a link, and returns what it adds to the table's micro-average:
// as the 2016 scorer has it, and with every relation counted.
func (t *senseTable) add(l link, right bool) (official, corrected Counts) {
	corrected = Counts{Right: one(right), System: one(l.system != nil), Gold: one(l.gold != nil)}
	var cell Cell
	if l.gold != nil {
		if cell.Gold = l.gold.sense(); !t.counts(cell.Gold) {
			t.leftOut[string(cell.Gold)]++
			return Counts{}, corrected
		}
	}
	switch {
	case right:
		cell.Gold, cell.System = l.system.sense(), l.system.sense()
	case l.system != nil && t.rows[l.system.sense()]:
		cell.System = l.system.sense()
	}
	t.cells[cell]++
	// The 2016 numerator is the whole diagonal, "no relation" included.
	return Counts{Right: one(cell.Gold == cell.System), System: one(cell.System != ""), Gold: one(cell.Gold != "")}, corrected
}

func one(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (t *senseTable) figures() (map[data.Sense]Counts, []Cell) {
	senses := map[data.Sense]Counts{}
	for sense := range t.rows {
		senses[sense] = Counts{}
	}
	var cells []Cell
	for cell, n := range t.cells {
		cells = append(cells, Cell{cell.Gold, cell.System, n})
		addCell(senses, cell.Gold, cell.System, n)
	}
	slices.SortFunc(cells, func(a, b Cell) int { return cmp.Or(cmp.Compare(a.Gold, b.Gold), cmp.Compare(a.System, b.System)) })
	return senses, cells
}

// addCell adds n relations to the counts of their gold and system senses.
func addCell(senses map[data.Sense]Counts, gold, system data.Sense, n int) {
	if gold != "" {
		counts := senses[gold]
		counts.add(Counts{Gold: n, Right: n * one(gold == system)})
		senses[gold] = counts
	}
	if system != "" {
		counts := senses[system]
		counts.System += n
		senses[system] = counts
	}
}

func (t *senseTable) warnOfLeftOut(options Options) {
	if len(t.leftOut) > 0 {
		options.warnf("the 2016 parser figure leaves out gold relations whose sense is not one of the 15: %v", t.leftOut)
	}
}

// macro is the plain mean of a figure over senses.
func macro(senses map[data.Sense]Counts, figure func(Counts) Ratio) Ratio {
	values := make([]Ratio, 0, len(senses))
	for _, counts := range senses {
		values = append(values, figure(counts))
	}
	if len(values) == 0 {
		return figure(Counts{})
	}
	slices.Sort(values) // so that the sum does not depend on the map's order
	var sum Ratio
	for _, value := range values {
		sum += value
	}
	return sum / Ratio(len(values))
}
