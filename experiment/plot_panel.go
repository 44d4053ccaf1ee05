package experiment

import (
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/hence/hence/internal/table"
)

var (
	ink  = color.Black
	grey = color.Gray{Y: 110}

	// colours can be told apart by the colour-blind (Okabe and Ito), and shapes in black and white.
	colours = []color.RGBA{{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255}}
	shapes  = [][2]draw.GlyphDrawer{
		{draw.CircleGlyph{}, draw.RingGlyph{}},
		{draw.BoxGlyph{}, draw.SquareGlyph{}},
		{draw.PyramidGlyph{}, draw.TriangleGlyph{}},
	}
)

func glyph(series int, filled bool) draw.GlyphStyle {
	style := draw.GlyphStyle{Color: colours[series%len(colours)], Radius: 2, Shape: shapes[series%len(shapes)][1]}
	if filled {
		style.Shape = shapes[series%len(shapes)][0]
	}
	return style
}

// panel returns one panel and its height. Steps run across, and other categories down.
func (p *Plot) panel(i int) (figure *plot.Plot, height vg.Length) {
	figure = plot.New()
	for _, axis := range []*plot.Axis{&figure.X, &figure.Y} {
		axis.Label.TextStyle.Font.Size, axis.Tick.Label.Font.Size = typeSize, typeSize
		axis.Tick.Length, axis.Padding = margin, 0
	}
	figure.Title.Text, figure.Title.TextStyle.Font.Size = table.OneLine(p.Panels[i].Name), typeSize
	figure.Add(marks{p, p.Panels[i].Series})
	categories, scores := &figure.X, &figure.Y
	var ticks plot.ConstantTicks
	if p.Axis == "" {
		categories, scores = scores, categories
		ticks, height = p.rowTicks()
	} else {
		for step, name := range p.Categories {
			ticks = append(ticks, plot.Tick{Value: float64(step), Label: name})
		}
		height = max(75, 150/vg.Length(len(p.Panels)))
	}
	if i == len(p.Panels)-1 {
		categories.Label.Text = p.Axis
	}
	categories.Tick.Marker, categories.Min, categories.Max = ticks, -0.5, float64(len(p.Categories))-0.5
	scores.Label.Text = p.Measure + " (%)"
	scores.Min, scores.Max = p.extent()
	return figure, height
}

func (p *Plot) rowTicks() (ticks plot.ConstantTicks, height vg.Length) {
	const axisHeight = 3 * lineHeight
	mostLines := 1
	for row, name := range slices.Backward(p.Categories) {
		lines := wrap(name, 0.45*columnWidth)
		mostLines = max(mostLines, len(lines))
		ticks = append(ticks, plot.Tick{Value: float64(len(p.Categories) - 1 - row), Label: strings.Join(lines, "\n") + " "})
	}
	return ticks, axisHeight + vg.Length(len(ticks))*(lineHeight*vg.Length(mostLines)+margin)
}

// extent is that of the scores in all panels, with room for stars.
func (p *Plot) extent() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	cover := func(cell *Cell) {
		from, to := cell.Score.bounds()
		low, high = min(low, from), max(high, to)
	}
	if p.Baseline != nil {
		cover(p.Baseline)
	}
	for _, panel := range p.Panels {
		for _, series := range panel.Series {
			for i := range series.Cells {
				cover(&series.Cells[i])
			}
		}
	}
	if low > high {
		return 0, 100
	}
	room := max(high-low, 1) / 20
	if p.Axis == "" {
		high += 2 * room
	}
	return low - room, high + room
}

// marks draws the series of one panel.
type marks struct {
	of     *Plot
	series []Series
}

// Plot implements plot.Plotter.
func (m marks) Plot(c draw.Canvas, figure *plot.Plot) {
	x, y := figure.Transforms(&c)
	last := float64(len(m.of.Categories) - 1)
	at := func(category, score float64) vg.Point {
		if m.of.Axis == "" {
			return vg.Point{X: x(score), Y: y(last - category)}
		}
		return vg.Point{X: x(category), Y: y(score)}
	}
	if m.of.Baseline != nil {
		score := 100 * float64(m.of.Baseline.Score.Mean)
		dashed := draw.LineStyle{Color: grey, Width: 0.5, Dashes: []vg.Length{2, 2}}
		c.StrokeLines(dashed, []vg.Point{at(-0.5, score), at(last+0.5, score)})
	}
	for s, series := range m.series {
		shift := 0.5 * ((float64(s)+0.5)/float64(len(m.series)) - 0.5) // keeps the whiskers apart
		pen := draw.LineStyle{Color: glyph(s, true).Color, Width: 0.7}
		var points []vg.Point
		for i, cell := range series.Cells {
			low, high := cell.Score.bounds()
			point, end := at(float64(i)+shift, 100*float64(cell.Score.Mean)), at(float64(i)+shift, high)
			c.StrokeLines(pen, []vg.Point{at(float64(i)+shift, low), end})
			m.mark(c, s, cell.stars(), point, end)
			points = append(points, point)
		}
		if m.of.Axis != "" {
			c.StrokeLines(pen, points)
		}
	}
}

// mark draws a score at a point. In a row, its stars follow the end of its whisker.
func (m marks) mark(c draw.Canvas, series int, stars string, point, end vg.Point) {
	inRows := m.of.Axis == ""
	c.DrawGlyph(glyph(series, inRows || stars != ""), point)
	if inRows && stars != "" {
		c.FillText(textStyle(), end.Add(vg.Point{X: margin, Y: -typeSize / 2}), stars)
	}
}

// bounds returns the interval in per cent, or the mean where there is none.
func (s Score) bounds() (low, high float64) {
	if s.Interval == nil {
		return 100 * float64(s.Mean), 100 * float64(s.Mean)
	}
	return 100 * float64(s.Interval[0]), 100 * float64(s.Interval[1])
}

// stars marks the significance of the cell's first difference.
func (c *Cell) stars() (stars string) {
	for _, level := range []float64{0.05, 0.01, 0.001} {
		if len(c.Differences) > 0 && c.Differences[0].p() < level {
			stars += "*"
		}
	}
	return stars
}
