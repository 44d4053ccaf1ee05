package cli

import (
	"cmp"
	"io"
	"maps"
	"os"
	"runtime/debug"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/lexical"
	"github.com/hence/hence/parser"
	"github.com/hence/hence/syntax"
)

func trainCommand() *cli.Command {
	return &cli.Command{
		Name:      "train",
		Usage:     "learn a model from annotated datasets",
		ArgsUsage: "DATASET... -o MODEL",
		Flags: slices.Concat([]cli.Flag{outputFlag()}, trainingFlags(), fineTuningFlags(), []cli.Flag{
			&cli.StringFlag{Name: "dev", Usage: "score the model on `DATASET` and record the figures in it"},
			&cli.StringSliceFlag{Name: "treebank",
				Usage: "retrain the sentence splitter, tagger and parser on CoNLL-U `FILES` or folders"},
			&cli.StringFlag{Name: "credit", Usage: "name the training data `TEXT` in the model", DefaultText: "the folders' names"},
			&cli.StringFlag{Name: "licence", Usage: "record `TEXT` as the licence of the training data"},
			&cli.StringSliceFlag{Name: "model-labelled",
				Usage: "first learn from `DATASETS` whose relations.json a better model wrote"},
			&cli.StringFlag{Name: "model-labelled-credit", Usage: "name the model-labelled data `TEXT` in the model",
				DefaultText: "the folders' names"},
			&cli.StringFlag{Name: "model-labelled-licence", Usage: "record `TEXT` as the licence of the model-labelled data"},
			&cli.BoolFlag{Name: "converted",
				Usage: "the data was converted from RST, as GDTB was: follow --conventions pdtb3 on plain text"},
			threadsFlag(),
		}),
		Action: runTrain,
	}
}

// trainingFlags are the flags that trainOptions reads.
func trainingFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "preset", Value: string(parser.Best), Usage: "train `PRESET`: best or minimalist"},
		relationsFlag("learn from the relations in `FILE` of each dataset"),
		splitFlag(),
		&cli.StringSliceFlag{Name: "features", Usage: "use these feature `GROUPS`; " +
			"+GROUP adds one, -GROUP removes one, STAGE:GROUP names the stage"},
		&cli.IntFlag{Name: "cutoff", Usage: "with the minimalist preset, drop word pairs seen `N` times or fewer"},
		fileFlag("clusters", "use the Brown clusters in `FILE`", "built in"),
		fileFlag("vectors", "use the word vectors in `FILE`", "built in"),
		&cli.IntFlag{Name: "max-vectors", Value: lexical.DefaultVectorLimit, Usage: "read the first `N` words of --vectors"},
		fileFlag("index", "take the votes from the index in `FILE`", "built in"),
		&cli.StringFlag{Name: "syntax", Value: "given", Usage: "learn from `SYNTAX`: given, or builtin to parse the data again"},
		&cli.StringSliceFlag{Name: "parses", Usage: "learn from the parses of the same documents in CoNLL-U `FILES` too"},
		&cli.Uint64Flag{Name: "seed", Value: 1, Usage: "start the random numbers from `N`"},
	}
}

func trainOptions(c *cli.Context) (options parser.TrainOptions, err error) {
	options = parser.TrainOptions{Features: c.StringSlice("features"), Cutoff: c.Int("cutoff"), Seed: c.Uint64("seed")}
	if options.Preset, err = choice(c, "preset", parser.Best, parser.Minimalist); err != nil {
		return options, err
	}
	source, err := choice(c, "syntax", "given", "builtin")
	if err := cmp.Or(err, atLeast(c, 1, "max-vectors")); err != nil {
		return options, err
	}
	options.Reparse = source == "builtin"
	if err := options.Check(); err != nil {
		return options, usagef("%v", err)
	}
	resources := parser.Resources{
		Clusters: c.String("clusters"), Vectors: c.String("vectors"), MaxVectors: c.Int("max-vectors"),
		Index: c.String("index"), Parses: c.StringSlice("parses"),
	}
	moreVectors, err := options.Read(resources)
	if moreVectors {
		notef(c, "%s: using the first %d words; --max-vectors sets the number", resources.Vectors, resources.MaxVectors)
	}
	return options, err
}

// trainingDocuments reads datasets with the relations that --relations names.
func trainingDocuments(c *cli.Context, folders ...string) ([]*data.Document, error) {
	return readUnmasked(reader(c).Training(), c.String("relations"), folders...)
}

func runTrain(c *cli.Context) error {
	if err := wantArgs(c, 1, many); err != nil {
		return err
	}
	if c.String("output") == "" {
		return usagef("train needs -o MODEL, the file to write")
	}
	options, err := trainOptions(c)
	if err != nil {
		return err
	}
	if options.FineTuning, err = fineTuning(c); err != nil {
		return err
	}
	if err := options.Check(); err != nil {
		return usagef("%v", err)
	}
	// The output is opened first, so that a bad path shows before the long work.
	err = writeOutput(c, func(w io.Writer) error {
		model, err := train(c, options)
		if err != nil {
			return err
		}
		reportTraining(c, model.Manifest())
		return model.Write(w)
	})
	if f := options.FineTuning; err == nil && f != nil && f.Checkpoint != "" {
		return os.Remove(f.Checkpoint)
	}
	return err
}

func train(c *cli.Context, options parser.TrainOptions) (*parser.Model, error) {
	docs, err := trainingDocuments(c, c.Args().Slice()...)
	if err != nil {
		return nil, err
	}
	if folder := c.String("dev"); folder != "" {
		if options.Dev, err = readUnmasked(reader(c), "", folder); err != nil {
			return nil, err
		}
	}
	options.Converted = c.Bool("converted")
	labelled, unsplit := c.StringSlice("model-labelled"), reader(c)
	unsplit.Split = formats.Split{}
	if options.ModelLabelled, err = readUnmasked(unsplit, "", labelled...); err != nil {
		return nil, err
	}
	options.Sources = slices.Concat(
		credits("relations", c.Args().Slice(), c.String("credit"), c.String("licence")),
		credits("model-labelled", labelled, c.String("model-labelled-credit"), c.String("model-labelled-licence")),
		options.Sources)
	if err := trainFrontEnd(c, &options); err != nil {
		return nil, err
	}
	if options.FineTuning != nil {
		ctx, stop := files.UntilSignal(c.Context) // so that Ctrl-C leaves a checkpoint
		defer stop()
		debug.SetGCPercent(20) // the heap is gigabytes of numbers, which cost little to collect
		return parser.TrainContext(ctx, docs, options)
	}
	show, done := progress(c, "training"), 0
	options.Progress = func(string) {
		show(done, len(parser.Stages()))
		done++
	}
	defer show(1, 1)
	return parser.Train(docs, options)
}

// credits returns a source for each folder, or one for all if they are given a name.
func credits(use string, folders []string, name, licence string) (sources []parser.Source) {
	for _, folder := range folders {
		source := parser.SourceOf(use, folder)
		source.Name, source.Licence = cmp.Or(name, source.Name), licence
		sources = append(sources, source)
	}
	return slices.Compact(sources)
}

func trainFrontEnd(c *cli.Context, options *parser.TrainOptions) error {
	paths := c.StringSlice("treebank")
	if len(paths) == 0 {
		return nil
	}
	in := formats.Reader{From: formats.CoNLLU, Stdin: c.App.Reader, Note: noter(c)}
	treebank, err := formats.Collect(in.Unmasked(in.Read(paths...)))
	if err != nil {
		return err
	}
	for _, path := range paths {
		options.Sources = append(options.Sources, parser.SourceOf("syntax", path))
	}
	var show func(done, total int)
	options.Syntax, err = parser.TrainSyntax(treebank, *options, func(p syntax.Progress) {
		if p.Epoch <= 1 {
			show = progress(c, "training the "+p.Stage)
		}
		show(p.Epoch, p.Epochs)
	})
	return err
}

func reportTraining(c *cli.Context, m parser.Manifest) {
	notef(c, "trained the %s preset on %d relations in %d documents, with %s senses",
		m.Preset, m.Relations, m.Documents, m.Senses)
	if m.ModelLabelledRelations > 0 {
		notef(c, "it first learned from %d model-labelled relations", m.ModelLabelledRelations)
	}
	for _, reason := range slices.Sorted(maps.Keys(m.Skipped)) {
		notef(c, "skipped %d: %s", m.Skipped[reason], reason)
	}
	if m.Dev != nil {
		notef(c, "dev F1: %s", describeScores(m.Dev))
	}
}
