package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/table"
	"github.com/hence/hence/scorer"
)

var figureLabels = map[string]string{
	"all": "All", "explicit": "Explicit", "non_explicit": "Non-explicit",
	"connective": "Connective", "arg1": "Arg1", "arg2": "Arg2", "arg1_arg2": "Arg1+Arg2", "parser": "Parser",
	"precision": "Precision", "recall": "Recall", "f1": "F1",
}

var countsHeader = []string{"Precision", "Recall", "F1", "Right", "System", "Gold"}

func countsRow(c scorer.Counts, labels ...string) []string {
	return append(labels, c.Precision().String(), c.Recall().String(), c.F1().String(),
		strconv.Itoa(c.Right), strconv.Itoa(c.System), strconv.Itoa(c.Gold))
}

func (a analysis) write(w io.Writer, format table.Format, confusion bool) error {
	tables := []table.Table{figuresTable(a.Result)}
	if a.SenseOnly != nil {
		tables = append(tables, accuracyTable(a.SenseOnly))
	}
	tables = append(tables, sensesTable(a.All.Senses))
	if confusion {
		tables = append(tables, confusionTable(a.All))
	}
	if a.Calibration != nil {
		tables = append(tables, calibrationTable(a.Calibration))
	}
	if a.ByConnective != nil {
		tables = append(tables, connectivesTable(a.ByConnective))
	}
	if a.ByGroup != nil {
		tables = append(tables, groupsTable("Group", a.ByGroup))
	}
	if a.ByDocument != nil {
		tables = append(tables, groupsTable("Document", a.ByDocument))
	}
	if a.Errors != nil && format != table.Text {
		tables = append(tables, errorsTable(a.Errors))
	}
	if err := table.Write(w, format, tables...); err != nil || format != table.Text {
		return err
	}
	return writeErrors(w, a.Errors) // whole arguments are too wide for a terminal's columns
}

func figuresTable(result *scorer.Result) table.Table {
	t := table.Table{Title: result.String(), Header: append([]string{"Relations", "Figure"}, countsHeader...)}
	for s, figures := range result.Subsets() {
		subset := figureLabels[scorer.SubsetNames[s]]
		for f, counts := range figures.Each() {
			if scorer.HasFigure(s, f) {
				t.Add(countsRow(*counts, subset, figureLabels[scorer.FigureNames[f]])...)
			}
		}
		if result.Rules == scorer.Rules2016 && figures.Corrected != figures.Parser {
			t.Add(countsRow(figures.Corrected, subset, "Parser, corrected")...)
		}
	}
	return t
}

func accuracyTable(s *scorer.SenseOnly) table.Table {
	t := table.Table{Title: "Senses on gold arguments", Header: []string{"Relations", "Accuracy", "Macro-F1", "Gold"}}
	add := func(name string, a scorer.Accuracy) {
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

func sensesTable(senses map[data.Sense]scorer.Counts) table.Table {
	t := table.Table{Header: append([]string{"Sense"}, countsHeader...)}
	for _, sense := range slices.Sorted(maps.Keys(senses)) {
		t.Add(countsRow(senses[sense], string(sense))...)
	}
	return t
}

func confusionTable(figures scorer.Figures) table.Table {
	t := table.Table{Title: "Confusion: gold senses down, the system's across", Header: []string{"Gold"}}
	senses := append(slices.Sorted(maps.Keys(figures.Senses)), "")
	for i, sense := range senses {
		number := strconv.Itoa(i + 1)
		t.Header = append(t.Header, number)
		t.Add(append([]string{fmt.Sprintf("(%s) %s", number, cmp.Or(sense, "no relation"))}, slices.Repeat([]string{"0"}, len(senses))...)...)
	}
	for _, cell := range figures.Confusion {
		t.Rows[slices.Index(senses, cell.Gold)][1+slices.Index(senses, cell.System)] = strconv.Itoa(cell.Count)
	}
	return t
}

func calibrationTable(c *scorer.Calibration) table.Table {
	t := table.Table{Header: []string{"Confidence", "Relations", "Mean", "Right"}}
	t.Title = fmt.Sprintf("Expected calibration error %v", c.Error)
	for _, bin := range c.Bins {
		t.Add(fmt.Sprintf("%.1f to %.1f", bin.From, bin.To), strconv.Itoa(bin.Relations), bin.Confidence.String(), bin.Right.String())
	}
	return t
}

func connectivesTable(groups []scorer.ConnectiveGroup) table.Table {
	t := table.Table{Title: "By connective, with the errors of each kind", Header: append([]string{"Connective"}, countsHeader...)}
	for _, fault := range scorer.Faults {
		t.Header = append(t.Header, string(fault))
	}
	for _, group := range groups {
		row := countsRow(group.Parser, group.Name)
		for _, fault := range scorer.Faults {
			row = append(row, strconv.Itoa(group.Faults[fault]))
		}
		t.Add(row...)
	}
	return t
}

func groupsTable(kind string, groups []scorer.Group) table.Table {
	t := table.Table{Title: "F1 of each figure, and the parser's on each subset", Header: []string{kind, "System", "Gold"}}
	for _, name := range slices.Concat(scorer.FigureNames[:], scorer.SubsetNames[1:]) {
		t.Header = append(t.Header, figureLabels[name])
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
