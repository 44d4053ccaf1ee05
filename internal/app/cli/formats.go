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
	"github.com/hence/hence/data/disrpt"
	"github.com/hence/hence/data/pdtb"
	"github.com/hence/hence/internal/app/report"
	"github.com/hence/hence/internal/files"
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
	open         func(*cli.Context, io.Writer) documentWriter
	keepsMasked  bool // a scorer expects every token of the input
	finestSenses bool // the default is the model's own senses, not CoNLL's

	// addToFolder, if set, lets -o name a folder.
	addToFolder func(folder string, doc *data.Document) error
}

// write calls fill with the -o file or standard output. For an -o folder it passes a format that fills that instead.
func (f outputFormat) write(c *cli.Context, fill func(io.Writer, outputFormat) error) error {
	if f.addToFolder == nil || !namesFolder(c.String("output")) {
		return writeOutput(c, func(w io.Writer) error { return fill(w, f) })
	}
	return files.WriteFolder(c.String("output"), func(folder string) error {
		f.open = func(*cli.Context, io.Writer) documentWriter {
			return eachDocument(func(doc *data.Document) error { return f.addToFolder(folder, doc) })
		}
		return fill(io.Discard, f)
	})
}

// wholeDocuments is a format that has a line for every token.
func wholeDocuments(write func(io.Writer, *data.Document) error) outputFormat {
	return outputFormat{keepsMasked: true, open: func(_ *cli.Context, w io.Writer) documentWriter {
		return eachDocument(func(doc *data.Document) error { return write(w, doc) })
	}}
}

const (
	pipeFormat = "pipe"
	relsFormat = "rels"
)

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
	"conllu":   wholeDocuments(disrpt.WriteCoNLLU),
	"tok":      wholeDocuments(disrpt.WriteTok),
	pipeFormat: {finestSenses: true, open: openPipe, addToFolder: pdtb.WriteDocument},
	relsFormat: {finestSenses: true, open: openRels},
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
