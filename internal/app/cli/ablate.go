package cli

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/experiment"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/parser"
)

// study is one value of --study.
type study struct {
	name   string
	preset parser.Preset // the only one that it takes, if any
	flags  []cli.Flag    // those that not every study takes

	// read checks the study's flags, before any dataset is read, and may add to the options.
	read func(*cli.Context, *experiment.Options) (runStudy, error)
}

type runStudy func(*experiment.Setup) (*experiment.Report, error)

func studies() []study {
	return []study{
		wordPairsStudy(),
		groupsStudy(),
		pipelineStudy(),
		inferenceStudy(),
	}
}

func studyNames() (names []string) {
	for _, s := range studies() {
		names = append(names, s.name)
	}
	return names
}

func hasFlag(flags []cli.Flag, name string) bool {
	return slices.ContainsFunc(flags, func(f cli.Flag) bool { return f.Names()[0] == name })
}

const maxSeeds = 100

func ablateCommand() *cli.Command {
	flags := slices.Concat([]cli.Flag{
		&cli.StringFlag{Name: "study", Value: studyNames()[0], Usage: "run `STUDY`: " + strings.Join(studyNames(), ", ")},
		&cli.IntFlag{Name: "folds", Usage: "cross-validate by document in `N` folds, over all the documents given", DefaultText: "score on EVAL"},
		&cli.IntFlag{Name: "seeds", Value: 1, Usage: "repeat with `N` seeds, and give means and deviations"},
		&cli.StringFlag{Name: "plot", Usage: "draw the scores in the SVG `FILE`", TakesFile: true},
	}, figureOutputFlags(), trainingFlags(), []cli.Flag{threadsFlag()})
	for _, s := range studies() {
		for _, flag := range s.flags {
			if !hasFlag(flags, flag.Names()[0]) {
				flags = append(flags, flag)
			}
		}
	}
	return &cli.Command{
		Name:        "ablate",
		Usage:       "measure what each feature group or stage contributes",
		ArgsUsage:   "TRAIN EVAL",
		Description: "TRAIN and EVAL are dataset folders. With --folds, EVAL may be left out.",
		Flags:       flags,
		Action:      runAblate,
	}
}

func chooseStudy(c *cli.Context) (study, error) {
	name, err := choice(c, "study", studyNames()...)
	if err != nil {
		return study{}, err
	}
	chosen := studies()[slices.Index(studyNames(), name)]
	for _, other := range studies() {
		for _, flag := range other.flags {
			if name := flag.Names()[0]; c.IsSet(name) && !hasFlag(chosen.flags, name) {
				return study{}, usagef("--%s does not apply to the %s study: use --study %s", name, chosen.name, other.name)
			}
		}
	}
	switch {
	case chosen.preset == "" || strings.EqualFold(c.String("preset"), string(chosen.preset)):
		return chosen, nil
	case c.IsSet("preset"):
		return study{}, usagef("--preset %q: the %s study takes only %s", c.String("preset"), chosen.name, chosen.preset)
	}
	return chosen, c.Set("preset", string(chosen.preset))
}

func studyOptions(c *cli.Context) (options experiment.Options, err error) {
	options = experiment.Options{Folds: c.Int("folds"), Seeds: c.Int("seeds"), Warn: func(message string) { notef(c, "%s", message) }}
	switch {
	case c.IsSet("folds") && options.Folds < 2:
		return options, usagef("--folds %d: use 2 or more", options.Folds)
	case options.Seeds < 1 || options.Seeds > maxSeeds:
		return options, usagef("--seeds %d: use 1 to %d", options.Seeds, maxSeeds)
	case c.IsSet("plot") && !strings.EqualFold(filepath.Ext(c.String("plot")), ".svg"):
		return options, usagef("--plot %q: plots are SVG, so end the name in .svg", c.String("plot"))
	}
	options.TrainOptions, err = trainOptions(c)
	return options, err
}

func runAblate(c *cli.Context) error {
	least := 2
	if c.IsSet("folds") {
		least = 1
	}
	if err := wantArgs(c, least, 2); err != nil {
		return err
	}
	chosen, err := chooseStudy(c)
	if err != nil {
		return err
	}
	options, err := studyOptions(c)
	if err != nil {
		return err
	}
	run, err := chosen.read(c, &options)
	if err != nil {
		return err
	}
	return writeFigures(c, func() (report *experiment.Report, err error) {
		if c.String("plot") == "" {
			return ablate(c, options, run)
		}
		// The plot is opened first too, so that a bad path shows before the long work.
		err = files.Write(c.String("plot"), func(w io.Writer) error {
			if report, err = ablate(c, options, run); err != nil {
				return err
			}
			return report.Plot.WriteSVG(w)
		})
		return report, err
	})
}

func ablate(c *cli.Context, options experiment.Options, run runStudy) (*experiment.Report, error) {
	var docs [2][]*data.Document
	for i, folder := range c.Args().Slice() {
		var err error
		in := [...]formats.Reader{reader(c).Training(), reader(c)}[i]
		if docs[i], err = readUnmasked(in, c.String("relations"), folder); err != nil {
			return nil, err
		}
	}
	options.Progress = progress(c, "ablating")
	defer options.Progress(1, 1)
	setup, err := experiment.NewSetup(docs[0], docs[1], options)
	if err != nil {
		return nil, err
	}
	return run(setup)
}
