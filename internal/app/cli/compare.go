package cli

import (
	"cmp"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/scorer"
)

func compareCommand() *cli.Command {
	return &cli.Command{
		Name:        "compare",
		Usage:       "test whether systems differ, by a paired bootstrap over documents",
		ArgsUsage:   "GOLD A B...",
		Description: goldDescription + "\nEach later system is tested against A, with Holm's correction for their number.",
		Flags: slices.Concat(measureFlags(), []cli.Flag{
			&cli.IntFlag{Name: "samples", Value: scorer.DefaultSamples, Usage: "resample the documents `N` times"},
			&cli.Uint64Flag{Name: "seed", Value: 1, Usage: "the `SEED` of the resampling"},
			&cli.BoolFlag{Name: "all-pairs", Usage: "test every pair of systems"},
		}, figureOutputFlags()),
		Action: runCompare,
	}
}

func runCompare(c *cli.Context) error {
	if err := cmp.Or(wantArgs(c, 3, many), atLeast(c, 1, "samples")); err != nil {
		return err
	}
	return writeFigures(c, func() (*scorer.Comparison, error) { return compare(c) })
}

func compare(c *cli.Context) (*scorer.Comparison, error) {
	bootstrap := scorer.Bootstrap{Samples: c.Int("samples"), Seed: c.Uint64("seed"), AllPairs: c.Bool("all-pairs")}
	if formats.IsDISRPT(c.Args().First()) {
		if err := checkDISRPTFlags(c); err != nil {
			return nil, err
		}
		return scoredFiles(c).CompareDISRPT(bootstrap)
	}
	task, err := loadTask(c)
	if err != nil {
		return nil, err
	}
	return task.Compare(bootstrap)
}
