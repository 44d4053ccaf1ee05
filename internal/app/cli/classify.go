package cli

import (
	"cmp"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/internal/input"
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

func relationsFlag(usage string) cli.Flag {
	return &cli.StringFlag{Name: "relations", Usage: usage, TakesFile: true}
}

func runClassify(c *cli.Context) error {
	if err := wantArgs(c, 1, 1); err != nil {
		return err
	}
	if input.Extension(c.Args().First()) == relsExtension {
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
	return format.write(c, func(w io.Writer, format outputFormat) error {
		return classifyDataset(c, p, c.Args().First(), w, format)
	})
}

func classifyDataset(c *cli.Context, p *parser.Parser, folder string, w io.Writer, format outputFormat) error {
	docs := annotatedDocuments(c, folder, cmp.Or(c.String("relations"), conll.NoSensesFile))
	return (&job{c: c, parser: p, step: p.Classify}).run(docs, w, format)
}
