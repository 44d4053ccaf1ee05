package cli

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/parser"
)

func classifyCommand() *cli.Command {
	return &cli.Command{
		Name:      "classify",
		Usage:     "give senses to the arguments in a dataset's " + conll.NoSensesFile + ", or labels to a DISRPT .rels file",
		ArgsUsage: "DATASET|FILE.rels",
		Flags: slices.Concat([]cli.Flag{modelFlag(), outputFlag(), formatFlag(), relationsFlag("classify the relations in `FILE`")},
			labelFlags(), []cli.Flag{
				&cli.StringFlag{Name: "conllu", Usage: "read the documents of a .rels file from the .conllu or .tok `FILE`", DefaultText: "the one beside it", TakesFile: true},
				splitFlag(), threadsFlag(),
			}),
		Action: runClassify,
	}
}

func runClassify(c *cli.Context) error {
	if err := wantArgs(c, 1, 1); err != nil {
		return err
	}
	if formats.Extension(c.Args().First()) == formats.RelsExtension {
		return classifyRels(c, c.Args().First())
	}
	if c.IsSet("conllu") {
		return usagef("--conllu goes with a .rels file, but %s is not one", c.Args().First())
	}
	format, err := chooseFormat(c)
	if err != nil {
		return err
	}
	p, err := newParser(c, c.String("model"))
	if err != nil {
		return err
	}
	return writeDocuments(c, format, classified(c, p, c.Args().First()))
}

func classified(c *cli.Context, p *parser.Parser, folder string) formats.Documents {
	docs := reader(c).Annotated(folder, cmp.Or(c.String("relations"), conll.NoSensesFile))
	return p.ClassifyAll(c.Context, announced(c, p, docs))
}

// classifyRels writes a .rels file again, with the parser's labels.
func classifyRels(c *cli.Context, path string) error {
	if name := strings.ToLower(c.String("format")); !slices.Contains([]string{"", "rels", "tsv"}, name) {
		return usagef("--format %s, or a file named so, does not apply to %s: it is written again as a .rels file", name, path)
	}
	for _, flag := range []string{"relations", "senses", "probabilities", "split"} {
		if c.IsSet(flag) {
			return usagef("--%s does not apply to %s: its rows are written again with DISRPT's labels", flag, path)
		}
	}
	options, err := parserOptions(c)
	if err != nil {
		return err
	}
	model, err := loadModel(c.String("model"))
	if err != nil {
		return err
	}
	options.Senses, options.Probabilities, options.MinConfidence = model.Manifest().Senses, true, new(0.0)
	options.Types = []data.Type{data.Explicit, data.AltLex}
	p, err := model.NewParser(options)
	if err != nil {
		return err
	}
	rows, err := reader(c).ClassifyRels(p, path, c.String("conllu"))
	if err != nil {
		return err
	}
	return writeOutput(c, func(w io.Writer) error { return formats.WriteRels(w, rows) })
}
