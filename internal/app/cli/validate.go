package cli

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/table"
)

func validateCommand() *cli.Command {
	return &cli.Command{
		Name:      "validate",
		Usage:     "check that a system's output is a valid submission, and list every faulty line",
		ArgsUsage: "FILE",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "dataset", Usage: "also check documents and token indices against the dataset `FOLDER`"},
			&cli.StringFlag{Name: "senses", Value: string(data.CoNLL), Usage: "the `SENSES` to accept: conll, pdtb3, pdtb2, level2 or level1"},
		},
		Action: runValidate,
	}
}

func runValidate(c *cli.Context) error {
	if err := wantArgs(c, 1, 1); err != nil {
		return err
	}
	senses, err := choice(c, "senses", data.Inventories()...)
	if err != nil {
		return err
	}
	validator := conll.Validator{Senses: senses}
	if c.IsSet("dataset") {
		documents, err := formats.Collect(reader(c).Dataset(c.String("dataset")))
		if err != nil {
			return err
		}
		validator.Documents = formats.ByID(documents)
	}
	path := c.Args().First()
	if err := formats.ExpectRelations(path); err != nil {
		return err
	}
	f, err := files.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	return writeOutput(c, func(w io.Writer) error {
		lines, faulty := 0, 0
		for verdict, err := range validator.Validate(f, path) {
			if err != nil {
				return err
			}
			lines++
			if verdict.Fault != nil {
				faulty++
				fmt.Fprintf(w, "%s:%d: %s\n", path, verdict.Line, table.Message(verdict.Fault.Error()))
			}
		}
		if faulty > 0 {
			return fmt.Errorf("%s: faults in %d of %d relations", path, faulty, lines)
		}
		_, err := fmt.Fprintf(w, "%s: valid (relations: %d)\n", path, lines)
		return err
	})
}
