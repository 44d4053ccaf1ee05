package parser

import (
	"cmp"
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

	Converted bool // see Manifest

	Dev      []*data.Document // scored for the manifest; they choose nothing
	Sources  []Source         // credits for the documents, and for resources that are not built in
	Progress func(step string)
}

// Check reports a preset, features or a cutoff that Train would refuse.
func (o *TrainOptions) Check() error {
	_, err := o.recipe()
	return err
}

func (o *TrainOptions) recipe() (pipeline.Recipe, error) {
	return pipeline.RecipeFor(string(cmp.Or(o.Preset, Best)), o.Seed, o.Cutoff, o.Features)
}

func (o *TrainOptions) progress(step string) {
	if o.Progress != nil {
		o.Progress(step)
	}
}

// Train learns a model from documents with relations. It may replace their tags
// and dependencies. The same arguments give the same model.
func Train(docs []*data.Document, options TrainOptions) (*Model, error) {
	manifest, content, err := trainStages(docs, &options)
	if err != nil {
		return nil, err
	}
	manifest.Seed, manifest.Documents = options.Seed, len(docs)
	manifest.WithinSentences, manifest.Converted = proposal.WithinSentences(docs), options.Converted
	manifest.Sources = options.credits(content)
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

// credits returns the given sources, and those of each built-in resource that a model's parts take over.
func (o *TrainOptions) credits(content parts) []Source {
	sources := slices.Clone(o.Sources)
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
