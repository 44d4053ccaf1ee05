package scorer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/table"
)

const noRelation = "no relation"

// heading spells a name of the JSON output as tables do.
func heading(name string) string {
	special := map[string]string{"arg1_arg2": "Arg1+Arg2", "macro_f1": "Macro-F1", "unmasked": "Not masked"}
	return cmp.Or(special[name], strings.ToUpper(name[:1])+strings.ReplaceAll(name[1:], "_", "-"))
}

var countsHeader = []string{"Precision", "Recall", "F1", "Right", "System", "Gold"}

func countsRow(c Counts, labels ...string) []string {
	return append(labels, c.Precision().String(), c.Recall().String(), c.F1().String(),
		strconv.Itoa(c.Right), strconv.Itoa(c.System), strconv.Itoa(c.Gold))
}

func (a *Analysis) tables() []table.Table {
	tables := []table.Table{figuresTable(a.Measure, &a.Scores)}
	if a.SenseOnly != nil {
		tables = append(tables, accuracyTable(a.SenseOnly))
	}
	tables = append(tables, labelsTable("Sense", a.All.Senses))
	if a.confusion {
		tables = append(tables, confusionTable(a.All.Senses, a.All.Confusion))
	}
	if a.Calibration != nil {
		tables = append(tables, calibrationTable(a.Calibration))
	}
	if a.ByConnective != nil {
		tables = append(tables, connectivesTable(a.ByConnective, func(fault Fault) string { return string(fault) }))
	}
	if a.ByGroup != nil {
		tables = append(tables, groupsTable("Group", a.ByGroup))
	}
	if a.ByDocument != nil {
		tables = append(tables, groupsTable("Document", a.ByDocument))
	}
	return tables
}

func figuresTable(m Measure, scores *Scores) table.Table {
	t := table.Table{Title: m.String(), Header: append([]string{"Relations", "Figure"}, countsHeader...)}
	for s, figures := range scores.Subsets() {
		subset := heading(SubsetNames[s])
		for f, counts := range figures.Each() {
			if HasFigure(s, f) {
				t.Add(countsRow(*counts, subset, heading(FigureNames[f]))...)
			}
		}
		if m.Rules == Rules2016 && figures.Corrected != figures.Parser {
			t.Add(countsRow(figures.Corrected, subset, "Parser, corrected")...)
		}
	}
	return t
}

func accuracyTable(s *SenseOnly) table.Table {
	t := table.Table{Title: "Senses on gold arguments", Header: []string{"Relations", "Accuracy", "Macro-F1", "Gold"}}
	add := func(name string, a Accuracy) {
		t.Add(name, a.Accuracy.String(), a.MacroF1.String(), strconv.Itoa(a.Relations))
	}
	add("All", s.All)
	add("Explicit", s.Explicit)
	add("Non-explicit", s.NonExplicit)
	for _, set := range s.Implicit {
		add(fmt.Sprintf("Implicit, %d-way (%s)", set.Ways, set.Labels), set.Accuracy)
	}
	return t
}

func labelsTable(kind string, senses map[data.Sense]Counts) table.Table {
	t := table.Table{Header: append([]string{kind}, countsHeader...)}
	for _, sense := range slices.Sorted(maps.Keys(senses)) {
		t.Add(countsRow(senses[sense], string(sense))...)
	}
	return t
}

func confusionTable(labels map[data.Sense]Counts, cells []Cell) table.Table {
	t := table.Table{Title: "Confusion: gold down, the system's across", Header: []string{"Gold"}}
	senses := slices.Sorted(maps.Keys(labels))
	if slices.ContainsFunc(cells, func(c Cell) bool { return c.Gold == "" || c.System == "" }) {
		senses = append(senses, "")
	}
	for i, sense := range senses {
		number := strconv.Itoa(i + 1)
		t.Header = append(t.Header, number)
		name := fmt.Sprintf("(%s) %s", number, cmp.Or(sense, noRelation))
		t.Add(append([]string{name}, slices.Repeat([]string{"0"}, len(senses))...)...)
	}
	for _, cell := range cells {
		t.Rows[slices.Index(senses, cell.Gold)][1+slices.Index(senses, cell.System)] = strconv.Itoa(cell.Count)
	}
	return t
}

func calibrationTable(c *Calibration) table.Table {
	t := table.Table{Header: []string{"Confidence", "Relations", "Mean", "Right"}}
	t.Title = fmt.Sprintf("Expected calibration error %v", c.Error)
	for _, bin := range c.Bins {
		t.Add(fmt.Sprintf("%.1f to %.1f", bin.From, bin.To), strconv.Itoa(bin.Relations), bin.Confidence.String(), bin.Right.String())
	}
	return t
}

func connectivesTable(groups []ConnectiveGroup, column func(Fault) string) table.Table {
	t := table.Table{Title: "By connective, with the errors of each kind", Header: append([]string{"Connective"}, countsHeader...)}
	for _, fault := range Faults {
		t.Header = append(t.Header, column(fault))
	}
	for _, group := range groups {
		row := countsRow(group.Parser, group.Name)
		for _, fault := range Faults {
			row = append(row, strconv.Itoa(group.Faults[fault]))
		}
		t.Add(row...)
	}
	return t
}

func groupsTable(kind string, groups []Group) table.Table {
	t := table.Table{Title: "F1 of each figure, and the parser's on each subset", Header: []string{kind, "System", "Gold"}}
	for _, name := range slices.Concat(FigureNames[:], SubsetNames[1:]) {
		t.Header = append(t.Header, heading(name))
	}
	for _, group := range groups {
		row := []string{group.Name, strconv.Itoa(group.All.Arg1.System), strconv.Itoa(group.All.Arg1.Gold)}
		for _, counts := range group.All.Each() {
			row = append(row, counts.F1().String())
		}
		t.Add(append(row, group.Explicit.Parser.F1().String(), group.NonExplicit.Parser.F1().String())...)
	}
	return t
}

func (d *DISRPT) figuresTable() table.Table {
	if d.Task == connectivesTask {
		return table.Table{
			Title: "DISRPT connectives, exact spans", Header: append([]string{"Documents"}, countsHeader...),
			Rows: [][]string{countsRow(d.All, "All"), countsRow(d.Unmasked, "Not masked")},
		}
	}
	row := func(name string, c Counts) []string {
		return []string{name, c.Recall().String(), strconv.Itoa(c.Right), strconv.Itoa(c.Gold)}
	}
	return table.Table{
		Title: "DISRPT relation labels", Header: []string{"Documents", "Accuracy", "Right", "Gold"},
		Rows: [][]string{row("All", d.All), row("Not masked", d.Unmasked)},
	}
}
