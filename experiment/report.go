package experiment

import (
	"encoding/json"
	"fmt"
	"io"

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

// Cell is the outcome of one configuration. All but the scores is that of the first seed.
type Cell struct {
	Name        string           `json:"name"`
	Score       Score            `json:"score"`
	Others      map[string]Score `json:"other_scores,omitempty"`
	Items       int              `json:"items"`
	Features    int              `json:"features,omitempty"` // with weights; the mean over the folds
	Classes     []Class          `json:"classes,omitempty"`
	Differences []Difference     `json:"differences,omitempty"`
}

// Score is a share from 0 to 1. Under cross-validation it is that of all the folds' items together.
type Score struct {
	Mean      scorer.Ratio   `json:"mean"`
	Deviation *scorer.Ratio  `json:"deviation,omitempty"` // over the seeds, or with one seed over the folds
	Seeds     []scorer.Ratio `json:"seeds,omitempty"`
	Folds     []scorer.Ratio `json:"folds,omitempty"` // of the first seed
}

// String returns the score in per cent.
func (s Score) String() string {
	if s.Deviation == nil {
		return percent(s.Mean)
	}
	return percent(s.Mean) + " ± " + percent(*s.Deviation)
}

func percent(r scorer.Ratio) string { return fmt.Sprintf("%.2f", 100*r.Rounded()) }

// Write writes the tables as text, markdown, csv or latex.
func (r *Report) Write(w io.Writer, format string) error {
	return table.Write(w, table.Format(format), r.Tables...)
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
