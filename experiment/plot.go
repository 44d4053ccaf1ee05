package experiment

import (
	"image/color"
	"io"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/hence/hence/internal/table"
)

// Plot is scores over some categories. One series is drawn as bars, and several as lines.
type Plot struct {
	Title, Axis, Measure string // Axis says what the categories are
	Categories           []string
	Series               []Series
}

// Series has a score for each category.
type Series struct {
	Name   string
	Scores []Score
	Dashed bool // and in the colour of the series before
}

// BarsOf returns a plot with a bar for each cell.
func BarsOf(title, measure string, cells []Cell) Plot {
	p := Plot{Title: title, Measure: measure, Series: make([]Series, 1)}
	for _, cell := range cells {
		p.Categories, p.Series[0].Scores = append(p.Categories, cell.Name), append(p.Series[0].Scores, cell.Score)
	}
	return p
}

// colours can be told apart by the colour-blind (Okabe and Ito).
var colours = []color.RGBA{{0, 114, 178, 255}, {230, 159, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255}, {213, 94, 0, 255}, {0, 0, 0, 255}}

// WriteSVG draws the plot.
func (p *Plot) WriteSVG(w io.Writer) error {
	figure := plot.New()
	figure.Title.Text, figure.Title.Padding, figure.Legend.Padding = table.OneLine(p.Title), 12, 4
	figure.Add(plotter.NewGrid())
	add, height := p.addLines, 360
	if len(p.Series) == 1 {
		add, height = p.addBars, 80+20*len(p.Categories)
	}
	if err := add(figure); err != nil {
		return err
	}
	canvas := vgsvg.New(680, vg.Length(height))
	figure.Draw(draw.Crop(draw.New(canvas), 8, -8, 8, -8))
	_, err := canvas.WriteTo(w)
	return err
}

func (p *Plot) addBars(figure *plot.Plot) error {
	var values plotter.Values
	var names []string
	for i, score := range slices.Backward(p.Series[0].Scores) {
		values, names = append(values, 100*float64(score.Mean)), append(names, table.OneLine(p.Categories[i])+"   "+score.String())
	}
	bars, err := plotter.NewBarChart(values, 13)
	if err != nil {
		return err
	}
	bars.Horizontal, bars.Color, bars.LineStyle.Width = true, colours[0], 0
	figure.Add(bars)
	figure.NominalY(names...)
	figure.X.Label.Text = p.Measure + " (%)"
	return nil
}

func (p *Plot) addLines(figure *plot.Plot) error {
	colour := -1
	for _, series := range p.Series {
		points := make(plotter.XYs, len(series.Scores))
		for i, score := range series.Scores {
			points[i] = plotter.XY{X: float64(i), Y: 100 * float64(score.Mean)}
		}
		line, err := plotter.NewLine(points)
		if err != nil {
			return err
		}
		if series.Dashed && colour >= 0 {
			line.Dashes = []vg.Length{4, 3}
		} else {
			colour++
		}
		line.Color, line.Width = colours[colour%len(colours)], 1.5
		figure.Add(line)
		figure.Legend.Add(table.OneLine(series.Name), line)
	}
	figure.NominalX(p.Categories...)
	figure.X.Max *= 1.55 // room for the legend
	figure.X.Label.Text, figure.Y.Label.Text, figure.Legend.Top = p.Axis, p.Measure+" (%)", true
	return nil
}
