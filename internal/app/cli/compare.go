package cli

import (
	"fmt"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/internal/table"
	"github.com/hence/hence/scorer"
)

func compareCommand() *cli.Command {
	return &cli.Command{
		Name:        "compare",
		Usage:       "test whether two systems differ, by a paired bootstrap over documents",
		ArgsUsage:   "GOLD A B",
		Description: "GOLD is a relations file or a dataset folder. Each difference is B minus A.",
		Flags: slices.Concat(measureFlags(), []cli.Flag{
			&cli.IntFlag{Name: "samples", Value: scorer.DefaultSamples, Usage: "resample the documents `N` times"},
			&cli.Uint64Flag{Name: "seed", Value: 1, Usage: "the `SEED` of the resampling"},
		}, figureOutputFlags()),
		Action: runCompare,
	}
}

func runCompare(c *cli.Context) error {
	if err := wantArgs(c, 3, 3); err != nil {
		return err
	}
	format, err := choice(c, "format", table.Formats...)
	if err != nil {
		return err
	}
	bootstrap := scorer.Bootstrap{Samples: c.Int("samples"), Seed: c.Uint64("seed")}
	if bootstrap.Samples < 1 || bootstrap.Samples > scorer.MaxSamples {
		return usagef("--samples %d: use 1 to %d", bootstrap.Samples, scorer.MaxSamples)
	}
	s, err := loadScoring(c, false)
	if err != nil {
		return err
	}
	comparison, err := scorer.Compare(s.gold.relations, s.systems[0], s.systems[1], s.options, bootstrap)
	if err != nil {
		return err
	}
	return writeOutput(c, func(w io.Writer) error {
		if c.Bool("json") {
			return writeJSON(w, comparison)
		}
		return table.Write(w, format, comparisonTable(comparison))
	})
}

func comparisonTable(c *scorer.Comparison) table.Table {
	t := table.Table{
		Title:  fmt.Sprintf("%v; documents: %d, samples: %d", c.Measure, c.Documents, c.Samples),
		Header: []string{"Relations", "Figure", "Measure", "A", "B", "B-A", "95% from", "to", "p"},
	}
	for _, d := range c.Differences {
		row := []string{figureLabels[d.Subset], figureLabels[d.Figure], figureLabels[d.Metric], d.A.String(), d.B.String(), signedRatio(d.Difference)}
		if d.Significance != nil {
			const smallestShown = 0.0001
			row = append(row, signedRatio(d.Low), signedRatio(d.High), fmt.Sprintf("%.4f", max(d.P, smallestShown)))
		}
		t.Add(row...)
	}
	return t
}

func signedRatio(r scorer.Ratio) string { return fmt.Sprintf("%+.4f", r.Rounded()) }
