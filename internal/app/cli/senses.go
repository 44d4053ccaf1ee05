package cli

import (
	"io"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/glossary"
)

func sensesCommand() *cli.Command {
	return &cli.Command{
		Name:  "senses",
		Usage: "explain each sense: its meaning, which argument is which, and an example",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "senses", Value: string(data.CoNLL), Usage: "list `SENSES`: " + joinNames(data.Inventories())},
			&cli.StringFlag{Name: "format", Value: "text", Usage: "write `FORMAT`: text, json or markdown"},
		},
		Action: runSenses,
	}
}

func runSenses(c *cli.Context) error {
	if err := wantArgs(c, 0, 0); err != nil {
		return err
	}
	inventory, err := choice(c, "senses", data.Inventories()...)
	if err != nil {
		return err
	}
	format, err := choice(c, "format", "text", "json", "markdown")
	switch format {
	case "text":
		_, err = io.WriteString(c.App.Writer, glossary.Text(inventory))
	case "json":
		err = writeJSON(c.App.Writer, glossary.Of(inventory))
	case "markdown":
		_, err = io.WriteString(c.App.Writer, glossary.Markdown())
	}
	return err
}
