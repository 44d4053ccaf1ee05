package parser

import (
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

	// Word resources, the front end and the index. Each is the built-in one if nil.
	Clusters *lexical.Clusters
	Vectors  *lexical.Vectors
	Syntax   *syntax.Model
	Index    *crossarg.Table // see crossarg.Distil

	// Reparse replaces the documents' syntax with the front end's, so that a
	// model can learn from Stanford-parsed data and still read any input.
	Reparse bool

	// Parses holds the same documents, or some, parsed otherwise: by a front end
	// that has not seen them, say. The model learns from both.
	Parses []*data.Document

	Dev      []*data.Document // scored for the manifest; they choose nothing
	Sources  []Source         // credits for the documents, and for resources that are not built in
	Progress func(step string)
}

// Train learns a model from documents with relations. It may replace their tags
// and dependencies. The same arguments give the same model.
func Train(docs []*data.Document, options TrainOptions) (*Model, error) {
	study, err := Prepare(docs, options)
	if err != nil {
		return nil, err
	}
	training, err := pipeline.NewTraining(study.Recipe, study.Examples, study.Given)
	if err != nil {
		return nil, err
	}
	if err := training.Run(func(stage pipeline.Stage) { study.progress(string(stage)) }); err != nil {
		return nil, err
	}
	content := parts{wordsKind: study.Given.Words.Bytes()}
	if study.keepsIndex() {
		content[votesKind] = study.Given.Index.Bytes()
	}
	if study.scheme != data.Stanford {
		content[syntaxKind] = study.frontEnd.Bytes()
	}
	for _, stage := range pipeline.AllStages {
		content[string(stage)] = training.Final().Part(stage)
	}
	manifest := study.describe(docs, training.Final())
	m, err := assemble(manifest, content)
	if err != nil || len(options.Dev) == 0 {
		return m, err
	}
	study.progress("dev")
	if manifest.Dev, err = m.evaluate(options.Dev); err != nil {
		return nil, err
	}
	return assemble(manifest, content)
}

// keepsIndex leaves the index out of a model that is just the paper's.
func (p *Preparation) keepsIndex() bool {
	return p.Preset == Best || p.Index != nil || p.Recipe.UsesVotes()
}

func (p *Preparation) describe(docs []*data.Document, stages *pipeline.Stages) Manifest {
	manifest := Manifest{
		Preset: p.Preset, Seed: p.Seed, Scheme: p.scheme, Senses: p.Inventory, WithinSentences: proposal.WithinSentences(docs),
		Labels: map[string][]data.Sense{}, Features: map[string][]string{}, Tuning: Tuning{Postprocessor: Postprocessor(stages.Finisher)},
		Sources: slices.Clone(p.Sources), Documents: len(docs), Skipped: p.skipped,
	}
	manifest.Tuning.setDecisions(stages.Decisions)
	for _, doc := range docs {
		manifest.Relations += len(doc.Relations)
	}
	p.Recipe.CountUnlearned(p.Examples, p.skipped)
	for stage, plan := range p.Recipe.Plans {
		manifest.Features[string(stage)] = plan.Groups
	}
	if c := stages.ExplicitSenses; c != nil {
		manifest.Labels[string(pipeline.ExplicitSenses)] = c.Senses
	}
	if c := stages.ImplicitSenses; c != nil {
		manifest.Labels[string(pipeline.ImplicitSenses)] = c.Senses
	}
	for _, resource := range []struct {
		use     string
		builtin bool
	}{
		{"syntax", p.Syntax == nil && p.scheme != data.Stanford}, {"clusters", p.Clusters == nil}, {"vectors", p.Vectors == nil},
		{"index", p.Index == nil && p.keepsIndex()},
	} {
		if resource.builtin {
			manifest.Sources = append(manifest.Sources, builtinSources[resource.use]...)
		}
	}
	return manifest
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
