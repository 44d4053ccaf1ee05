package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/hence/hence/experiment"
	"github.com/hence/hence/implicit/crossarg"
)

func inferenceStudy() study {
	return study{name: "inference", read: readInference, flags: []cli.Flag{
		&cli.StringFlag{Name: "figure", Value: string(experiment.SizeFigure),
			Usage: "in the inference study, let --plot draw `FIGURE`: size or triggers"},
	}}
}

func readInference(c *cli.Context, options *experiment.Options) (runStudy, error) {
	figure, err := choice(c, "figure", experiment.SizeFigure, experiment.TriggerFigure)
	switch {
	case err != nil:
		return nil, err
	case c.String("index") == "":
		return nil, usagef("the inference study needs --index FILE: see 'hence index'")
	case options.Seeds > 1:
		return nil, usagef("--seeds %d: the systems of the inference study draw no random numbers", options.Seeds)
	}
	index, err := crossarg.OpenIndex(c.String("index"))
	return func(s *experiment.Setup) (*experiment.Report, error) { return experiment.Inference(s, index, figure) }, err
}
