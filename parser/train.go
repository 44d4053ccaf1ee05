package parser

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/internal/pipeline"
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

	// Word resources and the front end. Each is the built-in one if nil.
	Clusters *lexical.Clusters
	Vectors  *lexical.Vectors
	Syntax   *syntax.Model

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
	study, err := prepare(docs, options)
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
	parts := map[string][]byte{wordsPart: study.Given.Words.Bytes()}
	if study.scheme != data.Stanford {
		parts[syntaxPart] = study.frontEnd.Bytes()
	}
	for _, stage := range pipeline.AllStages {
		parts[partName(stage)] = training.Final().Part(stage)
	}
	manifest := study.describe(docs, training.Final())
	m, err := assemble(manifest, parts)
	if err != nil || len(options.Dev) == 0 {
		return m, err
	}
	study.progress("dev")
	if manifest.Dev, err = m.evaluate(options.Dev); err != nil {
		return nil, err
	}
	return assemble(manifest, parts)
}

// preparation is everything that training starts from.
type preparation struct {
	TrainOptions
	Recipe   pipeline.Recipe
	Examples []analysis.Example
	Given    pipeline.Stages

	frontEnd  *syntax.Model
	scheme    data.Scheme
	inventory data.Inventory
	skipped   pipeline.Skipped
}

func (p *preparation) progress(step string) {
	if p.Progress != nil {
		p.Progress(step)
	}
}

func prepare(docs []*data.Document, options TrainOptions) (p *preparation, err error) {
	p = &preparation{TrainOptions: options, frontEnd: options.Syntax}
	p.Preset = cmp.Or(p.Preset, Best)
	if p.Recipe, err = pipeline.RecipeFor(string(p.Preset), p.Seed, p.Cutoff, p.Features); err != nil {
		return nil, err
	}
	if p.Given.Words, err = Words(p.Clusters, p.Vectors); err != nil {
		return nil, err
	}
	if p.frontEnd == nil {
		if p.frontEnd, err = syntax.Load(builtinSyntax); err != nil {
			return nil, err
		}
	}
	if err := checkTrainingData(docs); err != nil {
		return nil, err
	}
	if err := p.settleSyntax(docs); err != nil {
		return nil, err
	}
	if docs, err = withParses(docs, p.Parses, p.scheme); err != nil {
		return nil, err
	}
	p.inventory = pipeline.InventoryOf(docs)
	p.Examples, p.skipped = pipeline.Examples(docs, p.Given.Words, p.inventory)
	return p, nil
}

// Words pairs clusters with vectors. Either is the built-in one if nil.
func Words(clusters *lexical.Clusters, vectors *lexical.Vectors) (*lexical.Words, error) {
	own, err := lexical.LoadWords(builtinWords)
	if err != nil {
		return nil, err
	}
	return lexical.NewWords(*cmp.Or(clusters, &own.Clusters), *cmp.Or(vectors, &own.Vectors)), nil
}

func checkTrainingData(docs []*data.Document) error {
	seen := map[string]bool{}
	for _, doc := range docs {
		if seen[doc.ID] {
			return fmt.Errorf("document %q appears twice in the training data", doc.ID)
		}
		seen[doc.ID] = true
		if err := doc.CheckSentences(); err != nil {
			return err
		}
		for i := range doc.Relations {
			if err := doc.CheckTokens(&doc.Relations[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

// settleSyntax chooses the model's dependency scheme and brings every document to it.
func (p *preparation) settleSyntax(docs []*data.Document) error {
	isStanford := func(doc *data.Document) bool { return doc.Scheme == data.Stanford }
	switch {
	case !p.Reparse && !p.Recipe.UsesDependencies():
		p.scheme = data.NoScheme
	case !p.Reparse && slices.ContainsFunc(docs, isStanford):
		p.scheme = data.Stanford
		for _, doc := range docs {
			if doc.Scheme != data.NoScheme && !doc.Follows(data.Stanford) {
				return fmt.Errorf("document %s has %s dependencies and others have Stanford's: use --syntax builtin to parse them all alike", doc.ID, doc.Scheme)
			}
		}
		return nil
	case p.Recipe.UsesDependencies():
		p.scheme = data.UD
	}
	failures := make([]error, len(docs))
	parallel.For(len(docs), func(i int) {
		if p.Reparse {
			p.frontEnd.Analyze(docs[i], 1)
		}
		failures[i] = supplySyntax(docs[i], p.scheme, p.frontEnd, 1)
	})
	return cmp.Or(failures...)
}

// withParses follows each document with its other parses, which take its relations and paragraphs.
func withParses(docs, parses []*data.Document, scheme data.Scheme) ([]*data.Document, error) {
	byID := map[string][]*data.Document{}
	for _, parse := range parses {
		byID[parse.ID] = append(byID[parse.ID], parse)
	}
	var all []*data.Document
	for _, doc := range docs {
		all = append(all, doc)
		for _, parse := range byID[doc.ID] {
			sameBounds := func(a, b data.Sentence) bool { return a.Range == b.Range }
			if !slices.EqualFunc(doc.Sentences, parse.Sentences, sameBounds) || scheme != data.NoScheme && !parse.Follows(scheme) {
				return nil, fmt.Errorf("the further parse of document %s must have the same tokens, sentences and dependency scheme", doc.ID)
			}
			other := *doc
			other.Tokens = parse.Tokens
			all = append(all, &other)
		}
	}
	if len(all) != len(docs)+len(parses) {
		return nil, errors.New("the further parses hold a document that the training data lacks")
	}
	return all, nil
}

func (p *preparation) describe(docs []*data.Document, stages *pipeline.Stages) Manifest {
	manifest := Manifest{
		Preset: p.Preset, Seed: p.Seed, Scheme: p.scheme, Senses: p.inventory, WithinSentences: pipeline.HasClauseRelations(p.Examples),
		Labels: map[string][]data.Sense{}, Features: map[string][]string{}, Tuning: stages.Tuning,
		Sources: slices.Clone(p.Sources), Documents: len(docs), Skipped: p.skipped,
	}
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
	}{{"syntax", p.Syntax == nil && p.scheme != data.Stanford}, {"clusters", p.Clusters == nil}, {"vectors", p.Vectors == nil}} {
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
