package parser

import (
	"github.com/hence/hence/data"
	"github.com/hence/hence/parser/builtin"
	"github.com/hence/hence/syntax"
)

// TrainSyntax learns a sentence splitter, tagger and parser from documents with
// Universal Dependencies, for TrainOptions.Syntax. It uses the options' seed and word resources.
func TrainSyntax(treebank []*data.Document, options TrainOptions, progress func(syntax.Progress)) (*syntax.Model, error) {
	words, err := builtin.WordsWith(options.Clusters, options.Vectors)
	if err != nil {
		return nil, err
	}
	own, err := builtin.Syntax()
	if err != nil {
		return nil, err
	}
	settings := syntax.Options{Seed: options.Seed, Vocabulary: own.Vocabulary(), Progress: progress}
	model, err := syntax.Train(treebank, words, settings)
	if err != nil {
		return nil, err
	}
	return model.WithTranscripts(treebank, nil, settings)
}
