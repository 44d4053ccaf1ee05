package cli

import (
	"maps"
	"os"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/parser"
)

func fineTuningFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "encoder", TakesFile: true,
			Usage: "fine-tune the BERT or RoBERTa in `FOLDER`, or one of that name that was downloaded, such as roberta-base"},
		&cli.IntFlag{Name: "epochs", Value: parser.DefaultEpochs, Usage: "with --encoder, read the data `N` times; 0 keeps the adapters"},
		&cli.Float64Flag{Name: "learning-rate", Value: parser.DefaultLearningRate, Usage: "with --encoder, peak at `RATE`"},
		fileFlag("start", "with --encoder, go on from the adapters of `MODEL`, or from none", "accurate, on roberta-base"),
		fileFlag("stages", "with --encoder, take the feature stages of `MODEL`, or the builtin ones", "learned from the data"),
	}
}

// fineTuning returns nil without --encoder.
func fineTuning(c *cli.Context) (f *parser.FineTuning, err error) {
	if !c.IsSet("encoder") {
		if c.IsSet("epochs") || c.IsSet("learning-rate") || c.IsSet("start") || c.IsSet("stages") {
			return nil, usagef("--epochs, --learning-rate, --start and --stages go with --encoder")
		}
		return nil, nil
	}
	if err := atLeast(c, 0, "epochs"); err != nil {
		return nil, err
	}
	f = &parser.FineTuning{Encoder: c.String("encoder"), Epochs: c.Int("epochs"), Units: map[string][]data.Unit{}}
	f.LearningRate, f.KeepAdapters = c.Float64("learning-rate"), f.Epochs == 0
	f.FromScratch = strings.EqualFold(c.String("start"), "none")
	if c.IsSet("start") && !f.FromScratch {
		if f.Start, err = loadModel(c.String("start")); err != nil {
			return nil, err
		}
	}
	if stages := c.String("stages"); strings.EqualFold(stages, "builtin") {
		f.Stages, err = parser.Builtin()
	} else if stages != "" {
		f.Stages, err = loadModel(stages)
	}
	if err != nil {
		return nil, err
	}
	for _, folder := range c.Args().Slice() {
		if conll.IsDataset(folder) {
			units, err := conll.Units(folder)
			if err != nil {
				return nil, err
			}
			maps.Copy(f.Units, units)
		}
	}
	output := c.String("output")
	info, err := os.Stat(output)
	if !f.KeepAdapters && output != "-" && (err != nil || info.Mode().IsRegular()) {
		f.Checkpoint = output + ".checkpoint"
	}
	var shown time.Time
	f.Progress = func(step, steps int, left time.Duration) {
		if time.Since(shown) > 30*time.Second {
			notef(c, "step %d of %d, about %v left", step, steps, left.Round(time.Second))
			shown = time.Now()
		}
	}
	return f, nil
}
