package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/syntax"
)

func modelFlag() cli.Flag {
	return &cli.StringFlag{Name: "model", Value: "parser/builtin/syntax.bin"}
}

func loadModel(c *cli.Context) (*syntax.Model, error) {
	part, err := os.ReadFile(c.String("model"))
	if err != nil {
		return nil, err
	}
	return syntax.Load(part)
}

func printScores(c *cli.Context, title string, s syntax.Scores) {
	fmt.Fprintf(c.App.Writer, "%-16s tokens %6.2f  sentences %6.2f  XPOS %5.2f  UAS %5.2f  LAS %5.2f\n",
		title, s.Tokens.F1(), s.Sentences.F1(), s.XPOS.F1(), s.UAS.F1(), s.LAS.F1())
}

func scoreCommand() *cli.Command {
	return &cli.Command{
		Name: "score", Usage: "score a model on a treebank's text, and on its gold sentences", ArgsUsage: "TREEBANK...", Flags: []cli.Flag{modelFlag()},
		Action: func(c *cli.Context) error {
			model, err := loadModel(c)
			if err != nil {
				return err
			}
			docs, err := readTreebanks(c.Args().Slice()...)
			if err != nil {
				return err
			}
			var fromText, fromSentences syntax.Scores
			for _, gold := range docs {
				raw := &data.Document{Text: gold.Text}
				split := &data.Document{Text: gold.Text, Tokens: slices.Clone(gold.Tokens), Sentences: gold.Sentences}
				model.Analyze(raw, 0)
				model.Analyze(split, 0)
				fromText.Add(gold, raw)
				fromSentences.Add(gold, split)
			}
			printScores(c, "raw text", fromText)
			printScores(c, "gold sentences", fromSentences)
			return nil
		},
	}
}

func analyzeCommand() *cli.Command {
	return &cli.Command{
		Name: "analyze", Usage: "analyse a text file, or a folder of them, on one thread, to be timed", ArgsUsage: "PATH", Flags: []cli.Flag{modelFlag()},
		Action: func(c *cli.Context) error {
			model, err := loadModel(c)
			if err != nil {
				return err
			}
			tokens := 0
			for _, path := range filesOf(c.Args().First()) {
				doc := &data.Document{}
				if doc.Text, err = files.ReadText(path); err != nil {
					return err
				}
				model.Analyze(doc, 1)
				tokens += len(doc.Tokens)
			}
			fmt.Fprintln(c.App.Writer, tokens, "tokens")
			return nil
		},
	}
}
