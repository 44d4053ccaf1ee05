package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/implicit/crossarg"
	"github.com/hence/hence/internal/table"
	"github.com/hence/hence/parser"
)

func inferCommand() *cli.Command {
	return &cli.Command{
		Name:      "infer",
		Usage:     "infer the connectives of implicit relations from similar explicit ones",
		ArgsUsage: "DATASET",
		Flags: slices.Concat([]cli.Flag{
			fileFlag("index", "find pairs in the index `FILE`", "only the model's table votes"),
			&cli.IntFlag{Name: "pairs", Usage: "show the `N` most similar pairs that voted"},
			&cli.BoolFlag{Name: "tune", Usage: "try settings of --sparse, --results and --nearest " +
				"on the explicit relations, with their connectives hidden"},
			&cli.StringFlag{Name: "priors", Usage: "count the senses of connectives in `DATASET`",
				DefaultText: "the GDTB training set"},
			relationsFlag("take the relations from `FILE`"), splitFlag(), modelFlag(), threadsFlag(),
		}, figureOutputFlags(), systemFlags(), searchFlags()),
		Action: runInfer,
	}
}

func runInfer(c *cli.Context) error {
	format, formatErr := figureFormat(c)
	system, systemErr := chooseSystem(c)
	countsErr := cmp.Or(atLeast(c, 1, "queries"), atLeast(c, 0, "pairs", "retries"))
	if err := cmp.Or(wantArgs(c, 1, 1), formatErr, systemErr, countsErr, checkSourceFlags(c, system)); err != nil {
		return err
	}
	model, err := loadModel(c.String("model"))
	if err != nil {
		return err
	}
	docs, err := inferenceDocuments(c, reader(c), model, c.Args().First(), c.String("relations"))
	if err != nil {
		return err
	}
	engine := model.Engine(system, nil)
	if folder := c.String("priors"); folder != "" {
		annotated, err := inferenceDocuments(c, reader(c).Training(), model, folder, "")
		if err != nil {
			return err
		}
		engine.Priors = crossarg.CountPriors(annotated)
		if len(engine.Priors) == 0 {
			return fmt.Errorf("--priors %s: the dataset has no explicit relation with a sense", folder)
		}
	}
	if path := c.String("index"); path != "" {
		engine.Source, err = crossarg.OpenIndex(path)
	} else if c.String("search") != "" {
		engine.Source, err = webSource(c, model, docs)
	}
	if err := cmp.Or(err, engine.Check()); err != nil {
		return err
	}
	return writeOutput(c, func(w io.Writer) error { return writeInferences(c, w, format, engine, docs) })
}

func writeInferences(c *cli.Context, w io.Writer, format string, engine *crossarg.Engine, docs []*data.Document) error {
	if c.Bool("tune") {
		trials, err := engine.Tune(c.Context, docs)
		if err != nil {
			return err
		}
		return writeInferred(w, format, trials, crossarg.TrialTable(trials))
	}
	report, err := engine.InferAll(c.Context, docs, c.Int("pairs"), progress(c, "inferring"))
	if err != nil {
		return err
	}
	return writeInferred(w, format, report, report.Tables(c.Int("pairs") > 0)...)
}

func writeInferred[T any](w io.Writer, format string, value T, tables ...table.Table) error {
	switch format {
	case "json":
		return writeJSON(w, value)
	case "csv": // a file of one table
		tables = tables[:1]
	}
	return table.Write(w, table.Format(format), tables...)
}

// inferenceDocuments reads a dataset or corpus, and gives it the model's syntax.
func inferenceDocuments(
	c *cli.Context, in formats.Reader, model *parser.Model, folder, relations string,
) ([]*data.Document, error) {
	p, err := model.NewParser(parser.Options{})
	if err != nil {
		return nil, err
	}
	return formats.Collect(p.AnalyzeAll(c.Context, in.Unmasked(in.Related(folder, relations))))
}
