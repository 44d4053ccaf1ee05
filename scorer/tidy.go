package scorer

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/hence/hence/internal/table"
)

// tidy has a row for each figure. A column means the same in every row that fills it.
func (a *Analysis) tidy() table.Table {
	var t table.Tidy
	t.Include("figures", figuresTable(a.Measure, &a.Scores))
	if a.SenseOnly != nil {
		t.Include("accuracy", accuracyTable(a.SenseOnly))
	}
	t.Include("senses", labelsTable("Sense", a.All.Senses))
	if a.confusion {
		t.Include("confusion", cellsTable("Sense", a.All.Confusion))
	}
	if c := a.Calibration; c != nil {
		t.Record([]string{"Table", "System", "ECE"}, "calibration", strconv.Itoa(c.Relations), c.Error.String())
		bins := calibrationTable(c)
		bins.Header = []string{"Confidence", "System", "Mean confidence", "Precision"}
		t.Include("bins", bins)
	}
	t.Include("connectives", connectivesTable(a.ByConnective, func(fault Fault) string { return fmt.Sprintf("Errors: %s", fault) }))
	t.Include("groups", a.figuresOfEach("Group", a.ByGroup))
	t.Include("documents", a.figuresOfEach("Document", a.ByDocument))
	return t.Table
}

func (m Measure) figuresOfEach(kind string, groups []Group) (t table.Table) {
	for i := range groups {
		figures := figuresTable(m, &groups[i].Scores)
		t.Header = append([]string{kind}, figures.Header...)
		for _, row := range figures.Rows {
			t.Add(append([]string{groups[i].Name}, row...)...)
		}
	}
	return t
}

func (d *DISRPT) tidy() table.Table {
	var t table.Tidy
	t.Include("figures", d.figuresTable())
	t.Record([]string{"Table", "Documents", "Macro-F1"}, "macro", "All", d.MacroF1.String())
	t.Include("labels", labelsTable("Label", d.Labels))
	if d.showConfusion {
		t.Include("confusion", cellsTable("Label", d.Confusion))
	}
	return t.Table
}

func cellsTable(kind string, cells []Cell) table.Table {
	t := table.Table{Header: []string{kind, "Predicted", "Count"}}
	for _, cell := range cells {
		t.Add(string(cmp.Or(cell.Gold, noRelation)), string(cmp.Or(cell.System, noRelation)), strconv.Itoa(cell.Count))
	}
	return t
}
