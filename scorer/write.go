package scorer

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/hence/hence/internal/table"
)

// Write writes the analysis as text, markdown, latex or csv. CSV is one table:
// that of the errors if they were asked for, and otherwise a row for each figure.
func (a *Analysis) Write(w io.Writer, format string) error {
	switch table.Format(format) {
	case table.CSV:
		if a.Errors != nil {
			return table.Write(w, table.CSV, errorsTable(a.Errors))
		}
		return table.Write(w, table.CSV, a.tidy())
	case table.Text:
		if err := table.Write(w, table.Text, a.tables()...); err != nil {
			return err
		}
		return writeErrors(w, a.Errors) // whole arguments are too wide for a terminal's columns
	}
	tables := a.tables()
	if a.Errors != nil {
		tables = append(tables, errorsTable(a.Errors))
	}
	return table.Write(w, table.Format(format), tables...)
}

// Write writes the figures as text, markdown, latex or csv.
func (d *DISRPT) Write(w io.Writer, format string) error {
	if table.Format(format) == table.CSV {
		return table.Write(w, table.CSV, d.tidy())
	}
	labels := labelsTable("Label", d.Labels)
	labels.Title = fmt.Sprintf("By label: macro-F1 %v", d.MacroF1)
	tables := []table.Table{d.figuresTable(), labels}
	if d.showConfusion {
		tables = append(tables, confusionTable(d.Labels, d.Confusion))
	}
	return table.Write(w, table.Format(format), tables...)
}

// Write writes the differences as one table of text, markdown, latex or csv.
func (c *Comparison) Write(w io.Writer, format string) error {
	several := len(c.Systems) > 2
	t := table.Table{
		Title:  fmt.Sprintf("%v; documents: %d, samples: %d", c.Measure, c.Documents, c.Samples),
		Header: []string{"Relations", "Figure", "Measure", "A", "B", "B-A", "95% from", "to", "p"},
	}
	if several {
		t.Header = append([]string{"System A", "System B"}, append(t.Header, "Holm p")...)
	}
	for _, d := range c.Differences {
		var row []string
		if several {
			row = []string{d.SystemA, d.SystemB}
		}
		row = append(row, heading(d.Subset), heading(d.Figure), heading(d.Metric), d.A.String(), d.B.String(), signed(d.Difference))
		if d.Significance != nil {
			row = append(row, signed(d.Low), signed(d.High), pValue(d.P), pValue(d.Holm))[:len(t.Header)]
		}
		t.Add(row...)
	}
	return table.Write(w, table.Format(format), t)
}

func signed(r Ratio) string { return fmt.Sprintf("%+.4f", r.Rounded()) }

func pValue(p float64) string {
	const smallestShown = 0.0001
	return fmt.Sprintf("%.4f", max(p, smallestShown))
}

func errorsTable(mistakes []Mistake) table.Table {
	t := table.Table{
		Title:  "Errors",
		Header: []string{"Error", "Document", "Kinds", "Side", "Type", "Senses", "Connective", "Arg1", "Arg2"},
	}
	for i, m := range mistakes {
		for side, r := range m.sides {
			t.Add(strconv.Itoa(i+1), m.Document, joined(m.Kinds), side, string(r.Type), joined(r.Senses), r.Connective, r.Arg1, r.Arg2)
		}
	}
	return t
}

func writeErrors(w io.Writer, mistakes []Mistake) error {
	for _, m := range mistakes {
		lines := []string{"", m.Document + ": " + joined(m.Kinds)}
		for side, r := range m.sides {
			line := fmt.Sprintf("  %-6s  %s %s", side, r.Type, joined(r.Senses))
			if r.Connective != "" {
				line += " [" + r.Connective + "]"
			}
			lines = append(lines, line, "    Arg1  "+r.Arg1, "    Arg2  "+r.Arg2)
		}
		for _, line := range lines {
			if _, err := fmt.Fprintln(w, table.OneLine(line)); err != nil {
				return err
			}
		}
	}
	return nil
}

func joined[S ~string](names []S) string {
	texts := make([]string, len(names))
	for i, name := range names {
		texts[i] = string(name)
	}
	return strings.Join(texts, ", ")
}
