package cli

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/formats"
)

func statsCommand() *cli.Command {
	format := &cli.StringFlag{Name: "format", Value: "csv", Usage: "write `FORMAT`: csv, tsv or json"}
	return &cli.Command{
		Name:      "stats",
		Usage:     "count each document's relations by type and sense, as a table",
		ArgsUsage: "[INPUT...]",
		Flags:     parseFlags(format),
		Action:    runStats,
	}
}

func runStats(c *cli.Context) error {
	name, err := choice(c, "format", "csv", "tsv", "json")
	if err != nil {
		return err
	}
	inventory, err := choice(c, "senses", data.Inventories()...)
	if err != nil {
		return err
	}
	outputs := formats.Stats(inventory)
	return parseInto(c, outputs[slices.IndexFunc(outputs, func(o formats.Output) bool { return o.Name == name })])
}
