// Package experiment runs ablation studies: it trains variants of the parser,
// or of one stage, scores them on unseen documents and tests their differences.
//
// A study is a function from a Setup to a Report. The same Setup gives the same
// Report on any number of processors.
package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/pipeline"
	"github.com/hence/hence/lexical"
	"github.com/hence/hence/parser"
)

// Options are the settings that all studies share.
type Options struct {
	parser.TrainOptions

	Folds int // cross-validate over all the documents; 0 to score on the evaluation ones
	Seeds int // repeat with so many seeds, from Seed upwards; 0 is 1

	// Export, if set, is offered the feature vectors of a classifier as files in the LIBSVM format.
	Export   func(name string, write func(io.Writer) error) error
	Progress func(done, total int)
	Warn     func(message string)
}

// Setup is the documents of a study, ready to learn from.
type Setup struct {
	Options
	Prepared *pipeline.Preparation // of the training documents
	Eval     []*data.Document      // with the same syntax; none under cross-validation
}

// NewSetup prepares annotated documents. It may replace their tags and dependencies.
func NewSetup(train, eval []*data.Document, options Options) (s *Setup, err error) {
	s = &Setup{Options: options, Eval: eval}
	s.Seeds, s.Preset = max(s.Seeds, 1), cmp.Or(s.Preset, parser.Best)
	trained := map[string]bool{}
	for _, doc := range train {
		trained[doc.ID] = true
	}
	unseen := slices.DeleteFunc(slices.Clone(eval), func(doc *data.Document) bool { return trained[doc.ID] })
	switch shared := len(eval) - len(unseen); {
	case shared > 0 && s.Folds > 0:
		s.warnf("%d evaluation documents have the ID of a training document and are left out", shared)
	case shared > 0:
		s.warnf("%d evaluation documents have the ID of a training document, so the figures may be too high", shared)
	}
	if s.Folds > 0 {
		train, s.Eval = slices.Concat(train, unseen), nil
	}
	switch {
	case s.Folds < 0 || s.Folds == 1 || s.Folds > len(train):
		return nil, fmt.Errorf("%d folds: use at least 2, and no more than the %d documents", s.Folds, len(train))
	case s.Folds == 0 && !slices.ContainsFunc(eval, func(doc *data.Document) bool { return len(doc.Relations) > 0 }):
		return nil, errors.New("the evaluation data has no relation to score")
	}
	if s.Prepared, err = s.prepare(train); err != nil {
		return nil, err
	}
	for _, doc := range s.Eval {
		if err := s.ready(doc); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *Setup) prepare(docs []*data.Document) (*pipeline.Preparation, error) {
	recipe, err := pipeline.RecipeFor(string(s.Preset), s.Seed, s.Cutoff, s.Features)
	if err != nil {
		return nil, err
	}
	return pipeline.Prepare(docs, pipeline.Options{
		Recipe: recipe, Reparse: s.Reparse, Parses: s.Parses,
		Clusters: s.Clusters, Vectors: s.Vectors, Syntax: s.Syntax, Votes: s.Index,
	})
}

func (s *Setup) ready(doc *data.Document) error {
	if err := doc.CheckSentences(); err != nil {
		return err
	}
	if err := doc.CheckRelations(); err != nil {
		return err
	}
	return s.Prepared.Ready(doc)
}

func (s *Setup) warnf(format string, values ...any) {
	if s.Warn != nil {
		s.Warn(fmt.Sprintf(format, values...))
	}
}

// Split is documents to learn from and documents to score on. Nothing may write to them.
type Split struct{ Train, Eval []*data.Document }

// Splits returns the one split, or one for each fold. Documents are dealt to the folds in turn.
func (s *Setup) Splits() []Split {
	splits := make([]Split, max(s.Folds, 1))
	splits[0].Eval = s.Eval
	for i, e := range s.Prepared.Examples {
		for fold := range splits {
			switch split := &splits[fold]; {
			case s.Folds == 0 || e.Number%s.Folds != fold:
				split.Train = append(split.Train, e.Source)
			case i == 0 || e.Number != s.Prepared.Examples[i-1].Number: // further parses are only learned from
				split.Eval = append(split.Eval, e.Source)
			}
		}
	}
	return splits
}

// examples analyses documents afresh, because training leaves marks on them.
func (s *Setup) examples(docs []*data.Document, words *lexical.Words) []analysis.Example {
	examples, _ := pipeline.Examples(docs, words, s.Prepared.Inventory)
	return examples
}

// sample says in a title what was scored.
func (s *Setup) sample() string {
	if s.Folds > 0 {
		return fmt.Sprintf("%d-fold cross-validation", s.Folds)
	}
	return fmt.Sprintf("%d evaluation documents", len(s.Eval))
}

// deviations says in a table's title what follows each score.
func (s *Setup) deviations() string {
	switch {
	case s.Seeds > 1:
		return fmt.Sprintf(", mean ± deviation over %d seeds", s.Seeds)
	case s.Folds > 0:
		return ", ± deviation over the folds"
	}
	return ""
}
