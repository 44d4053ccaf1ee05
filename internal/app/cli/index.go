package cli

import (
	"errors"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/implicit/crossarg"
)

func indexCommand() *cli.Command {
	return &cli.Command{
		Name:      "index",
		Usage:     "build an index of the explicit argument pairs in any text",
		ArgsUsage: "INPUT... -o INDEX",
		Flags: slices.Concat([]cli.Flag{
			outputFlag(), modelFlag(),
			&cli.BoolFlag{Name: "merge", Usage: "the inputs are indexes: join them"},
			&cli.BoolFlag{Name: "distil", Usage: "the input is an index: write the table of votes that a model holds"},
		}, inputFlags(), []cli.Flag{threadsFlag()}),
		Action: runIndex,
	}
}

func runIndex(c *cli.Context) error {
	if err := wantArgs(c, 1, many); err != nil {
		return err
	}
	if c.String("output") == "" {
		return usagef("name the index with -o FILE")
	}
	if c.Bool("distil") {
		return runDistil(c)
	}
	fill := mineInputs
	if c.Bool("merge") {
		fill = mergeIndexes
	}
	// The output is opened first, so that a bad path shows before the long work.
	return writeOutput(c, func(w io.Writer) error {
		builder := crossarg.NewBuilder()
		if err := fill(c, builder); err != nil {
			return err
		}
		if builder.Len() == 0 {
			return errors.New("the input has no adjacent arguments with an explicit connective: give it more English prose")
		}
		notef(c, "%d pairs", builder.Len())
		return builder.Write(w)
	})
}

func mineInputs(c *cli.Context, builder *crossarg.Builder) error {
	in := reader(c)
	model, err := loadModel(c.String("model"))
	if err != nil {
		return err
	}
	mine, err := model.Miner()
	if err != nil {
		return err
	}
	// The input's size is not known, so there is no bar.
	const noteEvery = 100_000
	return builder.Mine(in.Unmasked(in.Read(inputPaths(c)...)), mine, func(before, now int) {
		if now/noteEvery > before/noteEvery {
			notef(c, "%d pairs so far", now)
		}
	})
}

func mergeIndexes(c *cli.Context, builder *crossarg.Builder) error {
	for _, path := range c.Args().Slice() {
		if err := builder.Merge(path); err != nil {
			return err
		}
	}
	return nil
}

func runDistil(c *cli.Context) error {
	if c.NArg() > 1 || c.Bool("merge") {
		return usagef("--distil takes one index: merge several first")
	}
	return writeOutput(c, func(w io.Writer) error {
		votes, err := crossarg.DistilFile(c.Args().First())
		if err == nil {
			_, err = w.Write(votes.Bytes())
		}
		return err
	})
}
