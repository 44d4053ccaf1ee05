package cli

import (
	"cmp"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/conllu"
	"github.com/hence/hence/internal/report"
)

// documentWriter writes parsed documents in one format.
type documentWriter interface {
	Add(*data.Document) error
	Close() error
}

// eachDocument is a documentWriter for a format without a beginning or an end.
type eachDocument func(*data.Document) error

func (write eachDocument) Add(doc *data.Document) error { return write(doc) }
func (eachDocument) Close() error                       { return nil }

type outputFormat struct {
	open        func(*cli.Context, io.Writer) documentWriter
	keepsMasked bool // a scorer expects every token of the input
}

var jsonFormat = outputFormat{open: func(_ *cli.Context, w io.Writer) documentWriter {
	var buffer []byte
	return eachDocument(func(doc *data.Document) error {
		for relations := range slices.Chunk(doc.Relations, 256) {
			buffer = conll.AppendRelations(buffer[:0], relations)
			if _, err := w.Write(buffer); err != nil {
				return err
			}
		}
		return nil
	})
}}

var outputFormats = map[string]outputFormat{
	"json": jsonFormat,
	"text": {open: func(c *cli.Context, w io.Writer) documentWriter {
		colour := toTerminal(c) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		return eachDocument(func(doc *data.Document) error { return writeForReading(w, doc, colour) })
	}},
	"html": {open: func(c *cli.Context, w io.Writer) documentWriter {
		return report.NewPage(w, filepath.Base(cmp.Or(c.Args().First(), "stdin")))
	}},
	"conllu": {keepsMasked: true, open: func(_ *cli.Context, w io.Writer) documentWriter {
		return eachDocument(func(doc *data.Document) error { return conllu.Write(w, doc, nil) })
	}},
}

func formatNames() []string { return slices.Sorted(maps.Keys(outputFormats)) }

func formatFlag() cli.Flag {
	return &cli.StringFlag{Name: "format", Usage: "write `FORMAT`: " + strings.Join(formatNames(), ", "), DefaultText: "text on a terminal, else json"}
}

func toTerminal(c *cli.Context) bool { return c.String("output") == "" && isTerminal(c.App.Writer) }

func chooseFormat(c *cli.Context) (outputFormat, error) {
	switch {
	case c.IsSet("format"):
		name, err := choice(c, "format", formatNames()...)
		return outputFormats[name], err
	case toTerminal(c):
		return outputFormats["text"], nil
	}
	return jsonFormat, nil
}
