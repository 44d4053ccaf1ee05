package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data/text"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/syntax"
)

func transcriptsCommand() *cli.Command {
	return &cli.Command{
		Name: "transcripts", Usage: "give a model a splitter for text without punctuation", ArgsUsage: "TREEBANK...",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "o", Required: true, Usage: "write to `FILE`"},
			&cli.StringSliceFlag{Name: "prose", Usage: "also learn from the texts in a JSON Lines `FILE`"},
			modelFlag(),
			&cli.IntFlag{Name: "epochs", DefaultText: "12, which is the most"},
			&cli.Uint64Flag{Name: "seed"},
		},
		Action: trainTranscripts,
	}
}

func trainTranscripts(c *cli.Context) error {
	model, err := loadModel(c)
	if err != nil {
		return err
	}
	treebank, err := readTreebanks(c.Args().Slice()...)
	if err != nil {
		return err
	}
	var prose []string
	for _, path := range c.StringSlice("prose") {
		for doc, err := range text.ReadLinesFile(path, text.Fields{}) {
			if err != nil {
				return err
			}
			prose = append(prose, doc.Text)
		}
	}
	model, err = model.WithTranscripts(treebank, prose, trainingOptions(c))
	if err != nil {
		return err
	}
	return files.WriteBytes(c.String("o"), model.Bytes())
}

func trainingOptions(c *cli.Context) syntax.Options {
	progress := func(p syntax.Progress) {
		fmt.Fprintf(c.App.ErrWriter, "%s, epoch %d of %d: loss %.4f\n", p.Stage, p.Epoch, p.Epochs, p.Loss)
	}
	return syntax.Options{Seed: c.Uint64("seed"), Epochs: c.Int("epochs"), Progress: progress}
}
