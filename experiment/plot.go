package experiment

import (
	"fmt"
	"io"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/hence/hence/internal/table"
)

// Plot is scores over some categories, with their intervals and tests.
type Plot struct {
	Title, Measure string
	Axis           string // what the categories are, if they are steps to join by lines
	Categories     []string
	Panels         []Panel // one below the other, on the same scale
	Baseline       *Cell   // what the scores are tested against; nil for no tests
	Test           string  // its name
}

// Panel is the series that share a pair of axes. Every panel has series of the same names.
type Panel struct {
	Name   string
	Series []Series
}

// Series has a cell for each category. A cell's first difference is that from the baseline.
type Series struct {
	Name  string
	Cells []Cell
}

// PlotOf returns a plot with a row for each cell, tested against the first.
func PlotOf(title, measure, test string, cells []Cell) Plot {
	p := Plot{Title: title, Measure: measure, Panels: []Panel{{Series: []Series{{Cells: cells}}}}, Baseline: &cells[0], Test: test}
	for _, cell := range cells {
		p.Categories = append(p.Categories, cell.Name)
	}
	return p
}

// A plot is as wide as a column of an ACL paper, so its type is printed at its own size.
const (
	columnWidth = 7.7 * vg.Centimeter
	typeSize    = vg.Length(8)
	lineHeight  = 1.2 * typeSize
	margin      = vg.Length(3)
)

func textStyle() text.Style {
	return text.Style{Color: ink, Font: font.From(plot.DefaultFont, typeSize), Handler: plot.DefaultTextHandler}
}

// wrap breaks a text into lines of at most some width, at spaces where it can.
func wrap(words string, width vg.Length) (lines []string) {
	style, rest := textStyle(), []rune(table.OneLine(words))
	for len(rest) > 0 {
		end, space := 1, 0
		for ; end < len(rest) && style.Width(string(rest[:end+1])) <= width; end++ {
			if rest[end] == ' ' {
				space = end
			}
		}
		if end < len(rest) && rest[end] != ' ' && space > 0 {
			end = space
		}
		lines, rest = append(lines, strings.TrimSpace(string(rest[:end]))), rest[end:]
	}
	return lines
}

// note says how to read the marks.
func (p *Plot) note() string {
	const intervals = "Whiskers: 95% intervals."
	if p.Baseline == nil {
		return intervals
	}
	marks := "* p<0.05, ** p<0.01, *** p<0.001"
	if p.Axis != "" {
		marks = "Filled marks: p<0.05"
	}
	return fmt.Sprintf("%s Dashed: %s. %s against it (%s, uncorrected).", intervals, p.Baseline.Name, marks, p.Test)
}

// WriteSVG draws the plot.
func (p *Plot) WriteSVG(w io.Writer) error {
	const width = columnWidth - 2*margin
	title, note := wrap(p.Title, width), wrap(p.note(), width)
	var panels [][]*plot.Plot
	var body vg.Length
	for i := range p.Panels {
		figure, height := p.panel(i)
		panels, body = append(panels, []*plot.Plot{figure}), body+height
	}
	legend := p.legend()
	above, below := lineHeight*vg.Length(len(title)+len(legend))+2*margin, lineHeight*vg.Length(len(note))+2*margin
	svg := vgsvg.New(columnWidth, above+body+below)
	page := draw.Crop(draw.New(svg), margin, -margin, 0, 0)
	writeLines(page, page.Max.Y-margin, title)
	for i, name := range legend {
		top := page.Max.Y - margin - lineHeight*vg.Length(len(title)+i)
		page.DrawGlyph(glyph(i, true), vg.Point{X: page.Min.X + margin, Y: top - lineHeight/2})
		writeLines(draw.Crop(page, 3*margin, 0, 0, 0), top, []string{name})
	}
	writeLines(page, below-margin, note)
	tiles := draw.Tiles{Rows: len(panels), Cols: 1, PadY: margin, PadRight: margin}
	for i, row := range plot.Align(panels, tiles, draw.Crop(page, 0, 0, below, -above)) {
		panels[i][0].Draw(row[0])
	}
	_, err := svg.WriteTo(w)
	return err
}

func (p *Plot) legend() (names []string) {
	for _, series := range p.Panels[0].Series {
		if series.Name != "" {
			names = append(names, table.OneLine(series.Name))
		}
	}
	return names
}

func writeLines(c draw.Canvas, top vg.Length, lines []string) {
	style := textStyle()
	style.YAlign = text.YTop
	for i, line := range lines {
		c.FillText(style, vg.Point{X: c.Min.X, Y: top - lineHeight*vg.Length(i)}, line)
	}
}
