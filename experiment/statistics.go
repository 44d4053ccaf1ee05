package experiment

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/sjwhitworth/golearn/evaluation"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/hence/hence/internal/table"
	"github.com/hence/hence/scorer"
)

// tallies are what one run got right, in units that vary apart: items or documents.
type tallies []scorer.Counts

// f1 is the accuracy where every item counts on both sides.
func (t tallies) f1() scorer.Ratio {
	var sum scorer.Counts
	for _, c := range t {
		sum = scorer.Counts{Right: sum.Right + c.Right, System: sum.System + c.System, Gold: sum.Gold + c.Gold}
	}
	return sum.F1()
}

// variance is that of F1 over other samples of as many units, by the delta method.
func (t tallies) variance() float64 {
	f1, n := float64(t.f1()), float64(len(t))
	var squares, total float64
	for _, c := range t {
		residual := 2*float64(c.Right) - f1*float64(c.System+c.Gold)
		squares += residual * residual
		total += float64(c.System + c.Gold)
	}
	return n / (n - 1) * squares / max(total*total, 1)
}

// newScore sums up the run of each seed, and the first seed's score in each fold.
func newScore(runs []tallies, folds []scorer.Ratio) Score {
	var seeds []scorer.Ratio
	variance := 0.0
	for _, run := range runs {
		seeds = append(seeds, run.f1())
		variance += run.variance() / float64(len(runs))
	}
	mean, deviation := stat.MeanStdDev(floats(seeds), nil)
	score := Score{Mean: scorer.Ratio(mean)}
	if len(folds) > 1 {
		score.Folds, score.Deviation = folds, new(scorer.Ratio(stat.StdDev(floats(folds), nil)))
	}
	if len(seeds) > 1 {
		score.Seeds, score.Deviation = seeds, new(scorer.Ratio(deviation))
		variance += deviation * deviation / float64(len(seeds))
	}
	if units := len(runs[0]); units > 1 {
		reach := distuv.StudentsT{Sigma: 1, Nu: float64(units - 1)}.Quantile(0.975) * math.Sqrt(variance)
		score.Interval = &[2]scorer.Ratio{scorer.Ratio(max(mean-reach, 0)), scorer.Ratio(min(mean+reach, 1))}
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

// p is that of the test that suits the measure best.
func (d Difference) p() float64 { return cmp.Or(d.Bootstrap, d.McNemar) }

// Compare tests a cell against another, given which of the same items each got
// right with each seed. The tests take the mean counts over the seeds, so more
// seeds steady a p-value, but do not pass for more items.
func Compare(cell, other *Cell, right, otherRight [][]bool) Difference {
	var both, gained, lost float64
	seeds := max(len(right), len(otherRight)) // a baseline may have no seed
	for seed := range seeds {
		theirs := otherRight[seed%len(otherRight)]
		for i, ours := range right[seed%len(right)] {
			switch {
			case ours && theirs[i]:
				both++
			case ours:
				gained++
			case theirs[i]:
				lost++
			}
		}
	}
	both, gained, lost = both/float64(seeds), gained/float64(seeds), lost/float64(seeds)
	return Difference{
		Against: other.Name, Difference: cell.Score.Mean - other.Score.Mean,
		ChiSquared: chiSquared(both+gained, both+lost, float64(len(right[0]))), McNemar: mcNemar(gained, lost),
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

const mcNemarTest = "McNemar's test"

// mcNemar is the exact test on the items that only one of two systems gets right.
// The beta function is the binomial's tail, also for counts that are means.
func mcNemar(gained, lost float64) float64 {
	if gained == lost {
		return 1
	}
	return min(1, 2*mathext.RegIncBeta(max(gained, lost), min(gained, lost)+1, 0.5))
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
