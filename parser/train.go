package parser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/implicit/crossarg"
	"github.com/hence/hence/internal/pipeline"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/lexical"
	"github.com/hence/hence/scorer"
	"github.com/hence/hence/syntax"
)

// Preset names a configuration of the pipeline.
type Preset string

// The presets.
const (
	Best       Preset = "best"       // every stage learned
	Minimalist Preset = "minimalist" // Chiarcos and Schenk (2015)
)

// TrainOptions are the settings of Train. The zero value is the default.
type TrainOptions struct {
	Preset   Preset   // Best if empty
	Features []string // changes to the preset's feature groups: GROUP, +GROUP, -GROUP, STAGE:GROUP
	Cutoff   int      // for the Minimalist preset: drop word pairs seen this often or less
	Seed     uint64

	// Word resources, the front end and the table of votes. Each is the built-in one if nil.
	Clusters *lexical.Clusters
	Vectors  *lexical.Vectors
	Syntax   *syntax.Model
	Index    *crossarg.Table // the table that crossarg.Distil makes of an index

	// Reparse replaces the documents' syntax with the front end's, so that a
	// model can learn from Stanford-parsed data and still read any input.
	Reparse bool

	// Parses holds the same documents, or some, parsed otherwise: by a front end
	// that has not seen them, say. The model learns from both.
	Parses []*data.Document

	// ModelLabelled holds other documents, with the relations that a better model found in them.
	// The Best preset learns from these first, and from the probabilities of their senses.
	ModelLabelled []*data.Document

	Converted bool // see Manifest

	FineTuning *FineTuning // nil for the feature stages alone

	// Dev is scored for the manifest. The feature stages choose nothing by it. Fine-tuning fits
	// its confidence and thresholds to it, or else to a tenth of the documents, which it holds out.
	Dev []*data.Document

	Sources  []Source // credits for the documents, and for resources that are not built in
	Progress func(step string)
}

const maxLearningRate = 0.01

// Check reports options that Train would refuse.
func (o *TrainOptions) Check() error {
	switch f := o.FineTuning; {
	case cmp.Or(o.Preset, Best) != Best && (f != nil || len(o.ModelLabelled) > 0):
		return errors.New("only the best preset goes with an encoder, or with model-labelled documents")
	case f != nil && (f.Encoder == "" || f.Epochs < 0):
		return errors.New("fine-tuning needs an encoder, and 0 or more epochs")
	case o.stagesAreGiven() && o.shapesStages():
		return errors.New("stages that are taken from a model cannot get other features, resources, parses or model-labelled text")
	case f != nil && !(f.LearningRate >= 0 && f.LearningRate <= maxLearningRate):
		return fmt.Errorf("a learning rate of %g cannot work: use one up to %g", f.LearningRate, maxLearningRate)
	}
	_, err := o.recipe()
	return err
}

func (o *TrainOptions) stagesAreGiven() bool {
	return o.FineTuning != nil && o.FineTuning.Stages != nil
}

func (o *TrainOptions) shapesStages() bool {
	return len(o.Features)+len(o.Parses)+len(o.ModelLabelled) > 0 ||
		o.Clusters != nil || o.Vectors != nil || o.Syntax != nil || o.Index != nil
}

func (o *TrainOptions) recipe() (pipeline.Recipe, error) {
	recipe, err := pipeline.RecipeFor(string(cmp.Or(o.Preset, Best)), o.Seed, o.Cutoff, nil)
	if err != nil {
		return recipe, err
	}
	if len(o.ModelLabelled) > 0 {
		recipe = pipeline.Taught(o.Seed)
	}
	err = recipe.SetFeatures(o.Features)
	return recipe, err
}

func (o *TrainOptions) progress(step string) {
	if o.Progress != nil {
		o.Progress(step)
	}
}

// Train learns a model from documents with relations. It may replace their tags
// and dependencies. The same arguments give the same model.
func Train(docs []*data.Document, options TrainOptions) (*Model, error) {
	return TrainContext(context.Background(), docs, options)
}

// TrainContext is Train, but fine-tuning stops with an error once the context has ended.
func TrainContext(ctx context.Context, docs []*data.Document, options TrainOptions) (*Model, error) {
	manifest, content, err := options.learn(ctx, docs)
	if err != nil {
		return nil, err
	}
	manifest.Seed, manifest.Documents = options.Seed, len(docs)
	manifest.WithinSentences, manifest.Converted = proposal.WithinSentences(docs), options.Converted
	learnedFrom := manifest.Sources
	manifest.Sources = options.credits(content)
	for _, source := range learnedFrom {
		if !slices.Contains(manifest.Sources, source) {
			manifest.Sources = append(manifest.Sources, source)
		}
	}
	for _, doc := range docs {
		manifest.Relations += len(doc.Relations)
	}
	m, err := assemble(manifest, content)
	if err != nil || len(options.Dev) == 0 {
		return m, err
	}
	options.progress("dev")
	if manifest.Dev, err = m.evaluate(options.Dev); err != nil {
		return nil, err
	}
	return assemble(manifest, content)
}

func (o *TrainOptions) learn(ctx context.Context, docs []*data.Document) (Manifest, parts, error) {
	if err := o.Check(); err != nil {
		return Manifest{}, nil, err
	}
	if o.FineTuning != nil {
		return trainEncoder(ctx, docs, o)
	}
	return trainStages(docs, o)
}

// credits returns the given sources, and those of each built-in resource that a model's parts take over.
func (o *TrainOptions) credits(content parts) []Source {
	sources := slices.Clone(o.Sources)
	if o.stagesAreGiven() {
		return sources // their model has its own credits
	}
	takenOver := map[string]bool{
		"syntax":   o.Syntax == nil && content[syntaxKind] != nil,
		"clusters": o.Clusters == nil,
		"vectors":  o.Vectors == nil,
		"index":    o.Index == nil && content[votesKind] != nil,
	}
	for _, use := range []string{"syntax", "clusters", "vectors", "index"} {
		if takenOver[use] {
			sources = append(sources, builtinSources[use]...)
		}
	}
	return sources
}

// evaluate parses copies of annotated documents and scores the result in the CoNLL senses.
func (m *Model) evaluate(docs []*data.Document) (*DevScores, error) {
	p, err := m.NewParser(Options{})
	if err != nil {
		return nil, err
	}
	var gold, system []data.Relation
	for _, doc := range docs {
		parsed := *doc
		parsed.Tokens = slices.Clone(doc.Tokens)
		if err := p.Parse(&parsed); err != nil {
			return nil, err
		}
		gold, system = append(gold, doc.Relations...), append(system, parsed.Relations...)
	}
	result, err := scorer.Score(gold, system, scorer.Options{Senses: data.CoNLL})
	if err != nil {
		return nil, err
	}
	all := &result.All
	return &DevScores{all.Connective.F1().Rounded(), all.Arguments.F1().Rounded(), all.Parser.F1().Rounded()}, nil
}
