package experiment_test

import (
	"bytes"
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hence/hence/experiment"
	"github.com/hence/hence/internal/pipeline"
)

func TestEverySeedCounts(t *testing.T) {
	right, wrong := slices.Repeat([]bool{true}, 20), make([]bool, 20)
	p := func(ours, theirs [][]bool) float64 {
		return experiment.Compare(&experiment.Cell{}, &experiment.Cell{}, ours, theirs).McNemar
	}
	one := p([][]bool{right}, [][]bool{wrong})
	if same := p([][]bool{right, right}, [][]bool{wrong}); same != one || one > 0.001 {
		t.Errorf("p is %v with one seed, and %v with two that agree", one, same)
	}
	if opposite := p([][]bool{right, wrong}, [][]bool{wrong, right}); opposite != 1 {
		t.Errorf("p is %v with two seeds that disagree", opposite)
	}
}

func TestIntervalOfAnAccuracy(t *testing.T) {
	report := must(experiment.WordPairs(setup(minimalist)))
	score := cellNamed(t, report, "majority class").Score
	const student15 = 2.1314 // for 16 items
	share := float64(score.Mean)
	if want := share + student15*math.Sqrt(share*(1-share)/15); math.Abs(float64(score.Interval[1])-want) > 1e-4 {
		t.Errorf("%v has the interval %v, want it to end at %v", score, score.Interval, want)
	}
}

func TestCSVAndPlotOfAStudy(t *testing.T) {
	report := must(experiment.Groups(setup(experiment.Options{Folds: 2}), pipeline.ExplicitSenses, nil))
	var file, svg bytes.Buffer
	if err := report.Write(&file, "csv"); err != nil {
		t.Fatal(err)
	}
	rows := must(csv.NewReader(&file).ReadAll())
	if len(rows) != 1+len(report.Cells) {
		t.Fatalf("%d rows for %d cells", len(rows), len(report.Cells))
	}
	for column, name := range rows[0] {
		_, err := strconv.ParseFloat(rows[len(rows)-1][column], 64)
		if isText := name == "Configuration" || name == "Against"; isText != (err != nil) {
			t.Errorf("column %s has %q", name, rows[len(rows)-1][column])
		}
	}
	if err := report.Plot.WriteSVG(&svg); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`width="218.27pt"`, ">***<", "95% intervals"} {
		if !strings.Contains(svg.String(), want) {
			t.Errorf("the plot lacks %s", want)
		}
	}
}
