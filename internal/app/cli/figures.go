package cli

import (
	"cmp"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data/formats"
)

func figureOutputFlags() []cli.Flag {
	return []cli.Flag{
		&cli.BoolFlag{Name: "json", Usage: "write JSON instead of tables"},
		&cli.StringFlag{
			Name: "format", Usage: "the tables' `FORMAT`: text, markdown, csv or latex",
			DefaultText: "by the extension of -o, or text",
		},
		outputFlag(),
	}
}

// figureFormat is a format of tables, or json.
func figureFormat(c *cli.Context) (string, error) {
	switch {
	case c.Bool("json"):
		return "json", nil
	case c.IsSet("format"):
		return choice(c, "format", "text", "markdown", "csv", "latex", "json")
	}
	byExtension := map[string]string{".json": "json", ".csv": "csv", ".md": "markdown", ".tex": "latex"}
	return cmp.Or(byExtension[formats.Extension(c.String("output"))], "text"), nil
}

type figures interface {
	Write(w io.Writer, format string) error
}

// writeFigures opens the output first, so that a bad path shows before the work.
func writeFigures[F figures](c *cli.Context, work func() (F, error)) error {
	format, err := figureFormat(c)
	if err != nil {
		return err
	}
	return writeOutput(c, func(w io.Writer) error {
		result, err := work()
		switch {
		case err != nil:
			return err
		case format == "json":
			return writeJSON(w, result)
		}
		return result.Write(w, format)
	})
}
