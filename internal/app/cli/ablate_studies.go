package cli

import (
	"io"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/experiment"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/pipeline"
	"github.com/hence/hence/parser"
)

func wordPairsStudy() study {
	return study{name: "word-pairs", preset: parser.Minimalist, flags: []cli.Flag{exportFlag()}, read: readWordPairs}
}

func readWordPairs(c *cli.Context, options *experiment.Options) (runStudy, error) {
	if c.IsSet("features") || c.IsSet("cutoff") {
		return nil, usagef("the word-pairs study sets --features and --cutoff itself: use --study groups --preset minimalist")
	}
	return experiment.WordPairs, readExport(c, options)
}

func groupsStudy() study {
	stage := &cli.StringFlag{
		Name: "stage", Value: string(pipeline.ImplicitSenses),
		Usage: "study the groups of `STAGE`: boundaries, connectives, arguments, explicit, sites or implicit",
	}
	return study{name: "groups", flags: []cli.Flag{stage, configsFlag(), exportFlag()}, read: readGroups}
}

func readGroups(c *cli.Context, options *experiment.Options) (runStudy, error) {
	stage, err := choice(c, "stage", pipeline.AllStages...)
	if err != nil {
		return nil, err
	}
	configurations, err := readConfigs(c)
	if err != nil {
		return nil, err
	}
	return func(s *experiment.Setup) (*experiment.Report, error) {
		return experiment.Groups(s, stage, configurations)
	}, readExport(c, options)
}

func pipelineStudy() study {
	return study{name: "pipeline", flags: []cli.Flag{configsFlag()}, read: readPipeline}
}

func readPipeline(c *cli.Context, _ *experiment.Options) (runStudy, error) {
	configurations, err := readConfigs(c)
	return func(s *experiment.Setup) (*experiment.Report, error) { return experiment.Pipeline(s, configurations) }, err
}

func configsFlag() cli.Flag {
	return &cli.StringFlag{Name: "configs", Usage: "in the groups or pipeline study, run the configurations in `FILE`, each a line NAME: CHANGES", TakesFile: true}
}

func readConfigs(c *cli.Context) ([]experiment.Configuration, error) {
	if !c.IsSet("configs") {
		return nil, nil
	}
	return experiment.ReadConfigurations(c.String("configs"))
}

func exportFlag() cli.Flag {
	return &cli.StringFlag{Name: "export", Usage: "write the feature vectors to `FOLDER`, in the LIBSVM format"}
}

func readExport(c *cli.Context, options *experiment.Options) error {
	folder := c.String("export")
	switch {
	case folder == "":
		return nil
	case options.Folds > 0:
		return usagef("--export writes one training and one evaluation file: leave out --folds")
	}
	options.Export = func(name string, write func(io.Writer) error) error {
		return files.Write(filepath.Join(folder, name), write)
	}
	return os.MkdirAll(folder, 0o777)
}
