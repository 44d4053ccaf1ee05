package cli

import (
	"io"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/experiment"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/pipeline"
)

func groupsStudy() study {
	stageFlag := &cli.StringFlag{Name: "stage", Value: string(pipeline.ImplicitSenses), Usage: "study the groups of `STAGE`: boundaries, connectives, arguments, explicit, sites or implicit"}
	return study{name: "groups", flags: []cli.Flag{stageFlag, exportFlag()}, read: func(c *cli.Context, options *experiment.Options) (runStudy, error) {
		stage, err := choice(c, "stage", pipeline.AllStages...)
		if err != nil {
			return nil, err
		}
		return func(s *experiment.Setup) (*experiment.Report, error) { return experiment.Groups(s, stage, nil) }, readExport(c, options)
	}}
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
