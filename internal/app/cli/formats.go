package cli

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/internal/app/report"
	"github.com/hence/hence/internal/files"
)

var outputFormats = append(formats.Outputs(), report.Format)

func formatNames() (names []string) {
	for _, format := range outputFormats {
		names = append(names, format.Name)
	}
	return names
}

func formatFlag() cli.Flag {
	return &cli.StringFlag{
		Name: "format", Usage: "write `FORMAT`: " + joinNames(formatNames()),
		DefaultText: "text on a terminal, else json",
	}
}

func toTerminal(c *cli.Context) bool { return c.String("output") == "" && isTerminal(c.App.Writer) }

func chooseFormat(c *cli.Context) (formats.Output, error) {
	name := formats.JSON.Name
	if toTerminal(c) {
		name = "text"
	}
	if c.IsSet("format") {
		var err error
		if name, err = choice(c, "format", formatNames()...); err != nil {
			return formats.Output{}, err
		}
	}
	return outputFormats[slices.Index(formatNames(), name)], nil
}

// writeDocuments writes to the -o file or folder, or to standard output.
func writeDocuments(c *cli.Context, format formats.Output, docs formats.Documents) error {
	options := formats.WriteOptions{
		Title: filepath.Base(cmp.Or(c.Args().First(), "stdin")), Source: c.Args().First(), Note: noter(c),
		Colour: toTerminal(c) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb",
	}
	if path := c.String("output"); path != "" && path != "-" {
		return format.WriteFile(path, docs, options)
	}
	return files.Buffered(c.App.Writer, func(w io.Writer) error {
		if slices.Contains(inputPaths(c), "-") {
			docs = flushing(docs, w.(flusher))
		}
		return format.Write(w, docs, options)
	})
}

type flusher interface{ Flush() error }

// flushing flushes after each document, for a program that waits for its answer.
func flushing(docs formats.Documents, w flusher) formats.Documents {
	return func(yield func(*data.Document, error) bool) {
		for doc, err := range docs {
			// A failed flush fails again at the end, and is reported there.
			if !yield(doc, err) || w.Flush() != nil {
				return
			}
		}
	}
}
