package experiment

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/hence/hence/internal/table"
	"github.com/hence/hence/scorer"
)

// Report is the outcome of a study: its figures, and the tables and plot that show them.
type Report struct {
	Study   string
	Measure string // what each cell's Score is
	Cells   []Cell
	Tables  []table.Table
	Plot    Plot
}

// Cell is the outcome of one configuration. Its features and classes are those of the first seed.
type Cell struct {
	Name        string            `json:"name"`
	Settings    map[string]string `json:"settings,omitempty"` // what the name stands for, in a grid
	Score       Score             `json:"score"`
	Others      map[string]Score  `json:"other_scores,omitempty"`
	Items       int               `json:"items"`
	Features    int               `json:"features,omitempty"` // those that the learner weighs; the mean over the folds
	Classes     []Class           `json:"classes,omitempty"`
	Differences []Difference      `json:"differences,omitempty"`
}

// Score is a share from 0 to 1. Under cross-validation it is that of all the folds' items together.
type Score struct {
	Mean      scorer.Ratio     `json:"mean"`
	Deviation *scorer.Ratio    `json:"deviation,omitempty"` // over the seeds, or with one seed over the folds
	Interval  *[2]scorer.Ratio `json:"interval,omitempty"`  // 95%
	Seeds     []scorer.Ratio   `json:"seeds,omitempty"`
	Folds     []scorer.Ratio   `json:"folds,omitempty"` // of the first seed
}

// String returns the score in per cent.
func (s Score) String() string {
	if s.Deviation == nil {
		return percent(s.Mean)
	}
	return percent(s.Mean) + " ± " + percent(*s.Deviation)
}

func percent(r scorer.Ratio) string { return fmt.Sprintf("%.2f", 100*r.Rounded()) }

// Write writes the tables as text, markdown or latex, or the cells as csv.
func (r *Report) Write(w io.Writer, format string) error {
	if table.Format(format) == table.CSV {
		return table.Write(w, table.CSV, r.tidy())
	}
	return table.Write(w, table.Format(format), r.Tables...)
}

// tidy has a row for each cell, with its first difference, and only plain numbers.
func (r *Report) tidy() table.Table {
	var t table.Tidy
	for _, cell := range r.Cells {
		var names, values []string
		add := func(name, value string) { names, values = append(names, name), append(values, value) }
		add("Configuration", cell.Name)
		for _, name := range slices.Sorted(maps.Keys(cell.Settings)) {
			add(name, cell.Settings[name])
		}
		add("Items", strconv.Itoa(cell.Items))
		if cell.Features > 0 {
			add("Features", strconv.Itoa(cell.Features))
		}
		cell.Score.columns(r.Measure, add)
		for _, name := range slices.Sorted(maps.Keys(cell.Others)) {
			add(name, percent(cell.Others[name].Mean))
		}
		if len(cell.Differences) > 0 {
			cell.Differences[0].columns(add)
		}
		t.Record(names, values...)
	}
	return t.Table
}

func (s Score) columns(measure string, add func(name, value string)) {
	add(measure, percent(s.Mean))
	if s.Deviation != nil {
		add("Deviation", percent(*s.Deviation))
	}
	if s.Interval != nil {
		add("Low", percent(s.Interval[0]))
		add("High", percent(s.Interval[1]))
	}
}

func (d Difference) columns(add func(name, value string)) {
	add("Against", d.Against)
	add("Difference", percent(d.Difference))
	add("Chi-squared p", fmt.Sprintf("%.4g", d.ChiSquared))
	add("McNemar p", fmt.Sprintf("%.4g", d.McNemar))
	if d.Bootstrap > 0 {
		add("Bootstrap p", fmt.Sprintf("%.4g", d.Bootstrap))
	}
}

// MarshalJSON writes the cells, and the tables as they are printed.
func (r *Report) MarshalJSON() ([]byte, error) {
	type tagged struct {
		Title  string     `json:"title"`
		Header []string   `json:"header"`
		Rows   [][]string `json:"rows"`
	}
	tables := make([]tagged, len(r.Tables))
	for i, t := range r.Tables {
		tables[i] = tagged{t.Title, t.Header, t.Rows}
	}
	return json.Marshal(struct {
		Study   string   `json:"study"`
		Measure string   `json:"measure"`
		Cells   []Cell   `json:"cells"`
		Tables  []tagged `json:"tables"`
	}{r.Study, r.Measure, r.Cells, tables})
}
