package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/implicit/crossarg"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/internal/table"
	"github.com/hence/hence/parser"
)

func inferCommand() *cli.Command {
	return &cli.Command{
		Name:      "infer",
		Usage:     "infer the connectives of implicit relations from similar explicit ones",
		ArgsUsage: "DATASET",
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "index", Usage: "find pairs in the index `FILE`", DefaultText: "only the model's table votes", TakesFile: true},
			&cli.IntFlag{Name: "pairs", Usage: "show the `N` most similar pairs that voted"},
			&cli.BoolFlag{Name: "tune", Usage: "try settings of --sparse, --results and --nearest on the explicit relations, with their connectives hidden"},
			&cli.StringFlag{Name: "priors", Usage: "count the senses of connectives in `DATASET`", DefaultText: "the GDTB training set"},
			relationsFlag("take the relations from `FILE`"), modelFlag(), threadsFlag(),
		}, figureOutputFlags(), systemFlags(), searchFlags()),
		Action: runInfer,
	}
}

func runInfer(c *cli.Context) error {
	format, formatErr := figureFormat(c)
	system, systemErr := chooseSystem(c)
	if err := cmp.Or(wantArgs(c, 1, 1), formatErr, systemErr, atLeast(c, 1, "results", "queries"),
		atLeast(c, 0, "sparse", "nearest", "pairs", "retries"), checkSourceFlags(c, system)); err != nil {
		return err
	}
	model, err := loadModel(c.String("model"))
	if err != nil {
		return err
	}
	docs, err := inferenceDocuments(c, model, c.Args().First(), c.String("relations"))
	if err != nil {
		return err
	}
	engine := model.Engine(system, nil)
	if folder := c.String("priors"); folder != "" {
		annotated, err := inferenceDocuments(c, model, folder, "")
		if err != nil {
			return err
		}
		if engine.Priors = crossarg.CountPriors(annotated); len(engine.Priors) == 0 {
			return fmt.Errorf("--priors %s: the dataset has no explicit relation with a sense", folder)
		}
	}
	if path := c.String("index"); path != "" {
		// The index stays mapped until the process ends: after an error, workers may still be reading it.
		engine.Source, err = crossarg.OpenIndex(path)
	} else if c.String("search") != "" {
		engine.Source, err = webSource(c, model, docs)
	}
	if err := cmp.Or(err, engine.Check()); err != nil {
		return err
	}
	return writeOutput(c, func(w io.Writer) error {
		if c.Bool("tune") {
			return tuneInference(c, w, format, engine, docs)
		}
		report, err := infer(c, engine, docs)
		switch {
		case err != nil:
			return err
		case format == "json":
			return writeJSON(w, report)
		}
		tables := report.tables(c.Int("pairs") > 0)
		if format == "csv" { // a file of one table
			tables = tables[:1]
		}
		return table.Write(w, table.Format(format), tables...)
	})
}

// inferenceDocuments reads a dataset with the named relations, or the gold ones, or else those without senses.
func inferenceDocuments(c *cli.Context, model *parser.Model, folder, relations string) ([]*data.Document, error) {
	dataset := conll.Dataset{Folder: folder}
	if _, missing := dataset.RelationsPath(); missing != nil && relations == "" && conll.IsDataset(folder) {
		relations = conll.NoSensesFile
		if _, err := dataset.NamedRelationsPath(relations); err != nil {
			return nil, fmt.Errorf("%w, nor %s", missing, conll.NoSensesFile)
		}
	}
	p, err := model.NewParser(parser.Options{Threads: 1})
	if err != nil {
		return nil, err
	}
	in := reader(c)
	return formats.Collect(parallel.Map(in.Unmasked(in.Annotated(folder, relations)), func(doc *data.Document) (*data.Document, error) {
		return doc, p.Analyze(doc)
	}))
}

func infer(c *cli.Context, engine *crossarg.Engine, docs []*data.Document) (*inferenceReport, error) {
	targets := crossarg.Targets(docs)
	if len(targets) == 0 {
		return nil, errors.New("the dataset has no implicit relation")
	}
	report, show := new(inferenceReport), progress(c, "inferring")
	var judged []crossarg.Judged
	for result, err := range parallel.Map(parallel.Each(targets), func(t crossarg.Target) (inferred, error) {
		inference, err := engine.Infer(c.Context, &t.Pair)
		return newInferred(&t, &inference, c.Int("pairs")), err
	}) {
		if err != nil {
			return nil, err
		}
		if len(result.Gold) > 0 {
			judged = append(judged, crossarg.Judged{Gold: result.Gold, Sense: result.Sense, Across: result.across})
		}
		report.Inferences = append(report.Inferences, result)
		show(len(report.Inferences), len(targets))
	}
	if len(judged) > 0 {
		report.Scores = new(crossarg.Score(judged, nil))
		report.Across, report.Within = new(crossarg.Score(judged, crossarg.IsAcross)), new(crossarg.Score(judged, crossarg.IsWithin))
	}
	return report, nil
}

func tuneInference(c *cli.Context, w io.Writer, format string, engine *crossarg.Engine, docs []*data.Document) error {
	trials, err := engine.Tune(c.Context, docs)
	if err != nil {
		return err
	}
	if format == "json" {
		return writeJSON(w, trials)
	}
	t := table.Table{Title: "Hidden connectives restored (%), the best setting first", Header: []string{"Sparse", "Results", "Nearest", "Connective", "Sense"}}
	for _, trial := range trials {
		t.Add(fmt.Sprint(trial.Sparse), fmt.Sprint(trial.Results), fmt.Sprint(trial.Nearest), inPerCent(trial.Connective), inPerCent(trial.Sense))
	}
	return table.Write(w, table.Format(format), t)
}
