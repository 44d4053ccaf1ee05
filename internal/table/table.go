// Package table writes one table as aligned text, Markdown, CSV or LaTeX.
// Cells are plain text in each: nothing in them is taken for markup, a terminal
// command or a spreadsheet formula.
package table

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// Format names a way to write a table.
type Format string

// The formats.
const (
	Text     Format = "text"
	Markdown Format = "markdown"
	CSV      Format = "csv"
	LaTeX    Format = "latex"
)

// Formats lists them all.
var Formats = []Format{Text, Markdown, CSV, LaTeX}

// Table is a header and rows. Short rows are padded, and columns of numbers are aligned right.
type Table struct {
	Title  string // optional; CSV leaves it out
	Header []string
	Rows   [][]string
}

// Add appends a row.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

// Write writes the tables with a blank line between them.
func Write(w io.Writer, format Format, tables ...Table) error {
	var b strings.Builder
	for i, t := range tables {
		if i > 0 {
			b.WriteByte('\n')
		}
		switch format {
		case Text:
			t.text(&b)
		case Markdown:
			t.markdown(&b)
		case LaTeX:
			t.latex(&b)
		case CSV:
			if err := csv.NewWriter(&b).WriteAll(t.cells(DefuseFormula)); err != nil {
				return err
			}
		default:
			return fmt.Errorf("unknown table format %q: use text, markdown, csv or latex", format)
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// OneLine replaces line breaks, and the characters that steer a terminal or reorder its text, by spaces.
func OneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text)
}

// cells returns the header and the rows, escaped and equally long.
func (t Table) cells(escape func(string) string) [][]string {
	rows := slices.Concat([][]string{t.Header}, t.Rows)
	columns := 0
	for _, row := range rows {
		columns = max(columns, len(row))
	}
	for i, row := range rows {
		rows[i] = make([]string, columns)
		for j, cell := range row {
			rows[i][j] = escape(OneLine(cell))
		}
	}
	return rows
}

// numeric reports whether each cell of a column starts with a number, or is empty or a dash.
func (t Table) numeric(column int) bool {
	return !slices.ContainsFunc(t.Rows, func(row []string) bool {
		if column >= len(row) {
			return false
		}
		first, _, _ := strings.Cut(row[column], " ")
		first = strings.Trim(first, "<%*-–·")
		return first != "" && !isNumber(first)
	})
}

func isNumber(cell string) bool {
	_, err := strconv.ParseFloat(cell, 64)
	return err == nil && strings.Trim(cell, "+-.0123456789e") == ""
}

// aligned pads the cells of each column to one width.
func (t Table) aligned(escape func(string) string) [][]string {
	rows := t.cells(escape)
	for column := range rows[0] {
		width, right := 0, t.numeric(column)
		for _, row := range rows {
			width = max(width, uniseg.StringWidth(row[column]))
		}
		for _, row := range rows {
			if padding := strings.Repeat(" ", width-uniseg.StringWidth(row[column])); right {
				row[column] = padding + row[column]
			} else {
				row[column] += padding
			}
		}
	}
	return rows
}

func (t Table) text(b *strings.Builder) {
	if t.Title != "" {
		b.WriteString(OneLine(t.Title) + "\n")
	}
	for _, row := range t.aligned(func(cell string) string { return cell }) {
		b.WriteString(strings.TrimRight(strings.Join(row, "  "), " ") + "\n")
	}
}

func (t Table) markdown(b *strings.Builder) {
	escape := strings.NewReplacer(`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`", "[", `\[`, "]", `\]`,
		"<", `\<`, "&", `\&`, "~", `\~`, "$", `\$`).Replace
	if t.Title != "" {
		b.WriteString("**" + escape(OneLine(t.Title)) + "**\n\n")
	}
	for i, row := range t.aligned(escape) {
		b.WriteString("| " + strings.Join(row, " | ") + " |\n")
		if i == 0 {
			b.WriteString("|" + t.columnMarks(len(row), "---|", "--:|") + "\n")
		}
	}
}

func (t Table) latex(b *strings.Builder) {
	// Brackets and stars are wrapped because \\ would take them for its options.
	escape := strings.NewReplacer(`\`, `\textbackslash{}`, "&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`,
		"{", `\{`, "}", `\}`, "~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`, ">", `\textgreater{}`,
		"|", `\textbar{}`, "[", "{[}", "]", "{]}", "*", "{*}", "±", `$\pm$`, "−", "$-$", "Δ", `$\Delta$`).Replace
	if t.Title != "" {
		b.WriteString("% " + OneLine(t.Title) + "\n")
	}
	rows := t.aligned(escape)
	b.WriteString(`\begin{tabular}{` + t.columnMarks(len(rows[0]), "l", "r") + "}\n\\hline\n")
	for i, row := range rows {
		b.WriteString(strings.Join(row, " & ") + " \\\\\n")
		if i == 0 {
			b.WriteString("\\hline\n")
		}
	}
	b.WriteString("\\hline\n\\end{tabular}\n")
}

func (t Table) columnMarks(columns int, left, right string) string {
	marks := ""
	for column := range columns {
		if t.numeric(column) {
			marks += right
		} else {
			marks += left
		}
	}
	return marks
}

// DefuseFormula makes a spreadsheet show a cell that it would otherwise compute.
func DefuseFormula(cell string) string {
	if trimmed := strings.TrimSpace(cell); len(trimmed) > 1 && strings.Contains("=+-@", trimmed[:1]) && !isNumber(trimmed) {
		return "'" + cell
	}
	return cell
}
