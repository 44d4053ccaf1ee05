package experiment

import (
	"fmt"
	"math"
	"strconv"

	"github.com/sjwhitworth/golearn/evaluation"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/hence/hence/internal/table"
	"github.com/hence/hence/scorer"
)

// NewScore sums up the score of each seed, and the first seed's score in each fold.
func NewScore(seeds, folds []scorer.Ratio) Score {
	mean, deviation := stat.MeanStdDev(floats(seeds), nil)
	score := Score{Mean: scorer.Ratio(mean)}
	if len(folds) > 1 {
		score.Folds, score.Deviation = folds, new(scorer.Ratio(stat.StdDev(floats(folds), nil)))
	}
	if len(seeds) > 1 {
		score.Seeds, score.Deviation = seeds, new(scorer.Ratio(deviation))
	}
	return score
}

func floats(ratios []scorer.Ratio) []float64 {
	values := make([]float64, len(ratios))
	for i, r := range ratios {
		values[i] = float64(r)
	}
	return values
}

// Difference is how a cell differs from another, with two-sided p-values.
type Difference struct {
	Against    string       `json:"against"`
	Difference scorer.Ratio `json:"difference"`
	ChiSquared float64      `json:"chi_squared_p"`
	McNemar    float64      `json:"mcnemar_p"`
	Bootstrap  float64      `json:"bootstrap_p,omitempty"`
}

// Compare tests a cell against another, given which of the same items each got right.
func Compare(cell, other *Cell, right, otherRight []bool) Difference {
	var both, gained, lost float64
	for i := range right {
		switch {
		case right[i] && otherRight[i]:
			both++
		case right[i]:
			gained++
		case otherRight[i]:
			lost++
		}
	}
	return Difference{
		Against: other.Name, Difference: cell.Score.Mean - other.Score.Mean,
		ChiSquared: chiSquared(both+gained, both+lost, float64(len(right))), McNemar: mcNemar(gained, lost),
	}
}

// chiSquared is Pearson's test on the right and wrong answers of two systems,
// as if each had its own items, without a continuity correction.
func chiSquared(a, b, items float64) float64 {
	if a == b {
		return 1
	}
	return distuv.ChiSquared{K: 1}.Survival(2 * items * (a - b) * (a - b) / ((a + b) * (2*items - a - b)))
}

// mcNemar is the exact test on the items that only one of two systems gets right.
func mcNemar(gained, lost float64) float64 {
	return min(1, 2*distuv.Binomial{N: gained + lost, P: 0.5}.CDF(min(gained, lost)))
}

// DifferenceHeader names the columns of Difference.Columns.
var DifferenceHeader = []string{"Difference", "Chi-squared p", "McNemar p"}

// Columns returns the difference in points, and the p-values of the two tests.
func (d Difference) Columns() []string {
	return []string{fmt.Sprintf("%+.2f", 100*d.Difference.Rounded()), pValue(d.ChiSquared), pValue(d.McNemar)}
}

func pValue(p float64) string {
	if p < 0.001 {
		return "<0.001"
	}
	return fmt.Sprintf("%.3f", p)
}

// Class is the figures of one class. One that is undefined, such as the
// precision of a class that was never predicted, is 0.
type Class struct {
	Name      string       `json:"name"`
	Precision scorer.Ratio `json:"precision"`
	Recall    scorer.Ratio `json:"recall"`
	F1        scorer.Ratio `json:"f1"`
	Gold      int          `json:"gold"`
	Predicted int          `json:"predicted"`
}

func classOf(name string, confusion evaluation.ConfusionMatrix) Class {
	figure := func(of func(string, evaluation.ConfusionMatrix) float64) scorer.Ratio {
		if value := of(name, confusion); !math.IsNaN(value) {
			return scorer.Ratio(value)
		}
		return 0
	}
	right := evaluation.GetTruePositives(name, confusion)
	return Class{
		name, figure(evaluation.GetPrecision), figure(evaluation.GetRecall), figure(evaluation.GetF1Score),
		int(right + evaluation.GetFalseNegatives(name, confusion)), int(right + evaluation.GetFalsePositives(name, confusion)),
	}
}

func classTable(title string, classes []Class) table.Table {
	t := table.Table{Title: title, Header: []string{"Class", "Precision", "Recall", "F1", "Gold", "Predicted"}}
	for _, c := range classes {
		t.Add(c.Name, percent(c.Precision), percent(c.Recall), percent(c.F1), strconv.Itoa(c.Gold), strconv.Itoa(c.Predicted))
	}
	return t
}
