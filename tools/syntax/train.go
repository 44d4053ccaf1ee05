package main

import (
	"io"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data/conllu"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/lexical"
	"github.com/hence/hence/syntax"
)

func trainingFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "o", Required: true, Usage: "write to `FILE`"},
		&cli.StringFlag{Name: "words", Value: "parser/builtin/words.bin", Usage: "clusters and vectors"},
		&cli.StringFlag{Name: "vocabulary", Usage: "keep the vector of the first word on each line of `FILE`, not those that --model knows"},
		modelFlag(),
		&cli.IntFlag{Name: "epochs", Value: syntax.DefaultEpochs},
		&cli.Uint64Flag{Name: "seed"},
	}
}

func trainingSettings(c *cli.Context) (*lexical.Words, syntax.Options, error) {
	options := trainingOptions(c)
	var err error
	if options.Vocabulary, err = vocabulary(c); err != nil {
		return nil, options, err
	}
	part, err := os.ReadFile(c.String("words"))
	if err != nil {
		return nil, options, err
	}
	words, err := lexical.LoadWords(part)
	return words, options, err
}

func vocabulary(c *cli.Context) (keys []lexical.Key, err error) {
	if !c.IsSet("vocabulary") {
		model, err := loadModel(c)
		if err != nil {
			return nil, err
		}
		return model.Vocabulary(), nil
	}
	list, err := files.ReadText(c.String("vocabulary"))
	for line := range strings.Lines(list) {
		word, _, _ := strings.Cut(strings.TrimSpace(line), " ")
		keys = append(keys, lexical.LowerKeyOf(word))
	}
	return keys, err
}

func trainCommand() *cli.Command {
	return &cli.Command{
		Name: "train", Usage: "train a model", ArgsUsage: "TREEBANK...", Flags: trainingFlags(),
		Action: func(c *cli.Context) error {
			words, options, err := trainingSettings(c)
			if err != nil {
				return err
			}
			docs, err := readTreebanks(c.Args().Slice()...)
			if err != nil {
				return err
			}
			model, err := syntax.Train(docs, words, options)
			if err != nil {
				return err
			}
			return files.WriteBytes(c.String("o"), model.Bytes())
		},
	}
}

func crossvalCommand() *cli.Command {
	return &cli.Command{
		Name: "crossval", Usage: "parse the first treebank with models that did not see it", ArgsUsage: "TREEBANK [EXTRA...]",
		Flags: append(trainingFlags(), &cli.IntFlag{Name: "folds", Value: 2}),
		Action: func(c *cli.Context) error {
			words, options, err := trainingSettings(c)
			if err != nil {
				return err
			}
			docs, err := readTreebanks(c.Args().First())
			if err != nil {
				return err
			}
			extra, err := readTreebanks(c.Args().Tail()...)
			if err != nil {
				return err
			}
			parsed, err := syntax.CrossValidate(docs, extra, c.Int("folds"), words, options)
			if err != nil {
				return err
			}
			var scores syntax.Scores
			for i, doc := range parsed {
				scores.Add(docs[i], doc)
			}
			printScores(c, "held-out folds", scores)
			return files.Write(c.String("o"), func(w io.Writer) error {
				for _, doc := range parsed {
					if err := conllu.Write(w, doc, nil); err != nil {
						return err
					}
				}
				return nil
			})
		},
	}
}
