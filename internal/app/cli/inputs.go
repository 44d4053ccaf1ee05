package cli

import (
	"io/fs"
	"os"
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/data/text"
	"github.com/hence/hence/parser"
)

func inputFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{
			Name: "from", Value: string(formats.Auto),
			Usage: "read files and standard input as `FORMAT`: " + joinNames(formats.Inputs()),
			Action: func(c *cli.Context, _ string) error {
				_, err := choice(c, "from", formats.Inputs()...)
				return err
			},
		},
		&cli.StringFlag{
			Name: "lines", Value: "auto",
			Usage: "the `MEANING` of a line break: auto, wrapped (a space), sentences or paragraphs",
			Action: func(c *cli.Context, _ string) error {
				_, err := choice(c, "lines", "auto", data.WrappedLines, data.SentenceLines, data.ParagraphLines)
				return err
			},
		},
		&cli.StringFlag{Name: "id-field", Value: "id", Usage: "the column or key, `NAME`, that holds a record's ID"},
		&cli.StringFlag{Name: "text-field", Value: "text", Usage: "the column or key, `NAME`, that holds a record's text"},
	}
}

func splitFlag() cli.Flag {
	return &cli.StringFlag{
		Name: "split",
		Usage: "take the WSJ sections of `SPLIT` (conll, ji, lin, fold1 to fold12, or like 2-22/0-1/23-24); " +
			"add :train, :dev or :test to choose the part that is not trained on",
		Action: func(_ *cli.Context, value string) error {
			_, err := formats.ParseSplit(value)
			return err
		},
	}
}

func relationsFlag(usage string) cli.Flag {
	return &cli.StringFlag{Name: "relations", Usage: usage, TakesFile: true}
}

// reader reads as inputFlags and splitFlag say, if the command has them. Their actions have checked them.
func reader(c *cli.Context) formats.Reader {
	from, _ := choice(c, "from", formats.Inputs()...)
	lines, _ := data.ParseLines(c.String("lines"))
	split, _ := formats.ParseSplit(c.String("split"))
	output, _ := os.Stat(c.String("output")) // nil if there is none yet
	if output == nil {
		output = fileOf(c.App.Writer)
	}
	return formats.Reader{
		From: from, Lines: lines, Split: split,
		Fields: text.Fields{ID: c.String("id-field"), Text: c.String("text-field")},
		Stdin:  c.App.Reader, Analyze: analyze, Note: noter(c),
		Skip: func(info fs.FileInfo) bool { return os.SameFile(info, output) },
	}
}

// inputPaths are the command's arguments, or else standard input.
func inputPaths(c *cli.Context) []string {
	if c.NArg() == 0 {
		return []string{"-"}
	}
	return c.Args().Slice()
}

// readUnmasked reads all the documents of datasets or corpora that can be learned from.
func readUnmasked(r formats.Reader, relations string, folders ...string) ([]*data.Document, error) {
	var sources []formats.Documents
	for _, folder := range folders {
		sources = append(sources, r.Unmasked(r.Annotated(folder, relations)))
	}
	return formats.Collect(sources...)
}

var frontEnd = sync.OnceValues(func() (*parser.Parser, error) {
	model, err := parser.Builtin()
	if err != nil {
		return nil, err
	}
	return model.NewParser(parser.Options{})
})

func analyze(doc *data.Document) error {
	p, err := frontEnd()
	if err != nil {
		return err
	}
	return p.Analyze(doc)
}
