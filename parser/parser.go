// Package parser finds discourse relations in English text: a connective, two
// arguments and a sense, in the manner of the Penn Discourse Treebank.
//
// Builtin, Load and Train give a Model. Its Parse method is all that most
// programs need; NewParser takes options.
package parser

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/pipeline"
)

// Conventions says what counts as a relation, and where its arguments end.
type Conventions string

// The conventions that a parser can follow.
const (
	// Auto is PDTB2 for a document with Stanford dependencies, which is
	// shared-task data, and otherwise Learned.
	Auto Conventions = "auto"
	// Learned are those of the model's training data.
	Learned Conventions = "learned"
	// PDTB2 has only the connectives of PDTB-2, leaves attribution out of
	// arguments, and has no implicit relation inside a sentence.
	PDTB2 Conventions = "pdtb2"
)

// Options says which relations a Parser gives. The zero value is the default.
type Options struct {
	Senses        data.Inventory // data.CoNLL if empty
	Types         []data.Type    // all if nil
	MinConfidence *float64       // replaces the model's confidence thresholds, which maximise F1
	Probabilities bool           // add the probability of every sense
	Conventions   Conventions    // Auto if empty
	NoPostprocess bool           // leave punctuation and attribution in the arguments
	Threads       int            // for one long document; GOMAXPROCS if 0
}

// Parser is a model with options. It is safe for concurrent use.
type Parser struct {
	model          *Model
	options        Options
	learned, pdtb2 *pipeline.Pipeline
}

// NewParser checks the options against the model.
func (m *Model) NewParser(options Options) (*Parser, error) {
	options.Senses, options.Conventions = cmp.Or(options.Senses, data.CoNLL), cmp.Or(options.Conventions, Auto)
	if learned := m.manifest.Senses; !slices.Contains([]data.Inventory{learned, data.CoNLL, data.Level2, data.Level1}, options.Senses) {
		return nil, fmt.Errorf("the model learned %s senses and cannot give %s ones: ask for coarser senses, or train on data that has these", learned, options.Senses)
	}
	if !slices.Contains([]Conventions{Auto, Learned, PDTB2}, options.Conventions) {
		return nil, fmt.Errorf("unknown conventions %q: use %s, %s or %s", options.Conventions, Auto, Learned, PDTB2)
	}
	output := pipeline.Output{
		Senses: options.Senses, Types: slices.Clone(options.Types),
		Probabilities: options.Probabilities, Untrimmed: options.NoPostprocess,
	}
	if options.MinConfidence != nil {
		output.MinConfidence = new(*options.MinConfidence)
	}
	p := &Parser{model: m, options: options, learned: pipeline.New(m.stages, output)}
	output.PDTB2 = true
	p.pdtb2 = pipeline.New(m.stages, output)
	return p, nil
}

// Parse returns the relations of a text, with the default options.
func (m *Model) Parse(text string) ([]data.Relation, error) {
	p, err := m.NewParser(Options{})
	if err != nil {
		return nil, err
	}
	doc := &data.Document{Text: text}
	err = p.Parse(doc)
	return doc.Relations, err
}

// ConventionsFor returns the conventions, Learned or PDTB2, that Parse would follow for a document.
func (p *Parser) ConventionsFor(doc *data.Document) Conventions {
	switch {
	case p.options.Conventions != Auto:
		return p.options.Conventions
	case doc.Scheme == data.Stanford && p.model.manifest.WithinSentences:
		return PDTB2
	}
	return Learned
}

// Parse replaces a document's relations with those that it finds. It first adds
// what the document lacks of tokens, sentences, tags and dependencies, and
// replaces dependencies of a scheme that the model did not learn.
func (p *Parser) Parse(doc *data.Document) error {
	doc.Relations = nil
	stages, err := p.prepare(doc)
	if err != nil {
		return err
	}
	doc.Relations = stages.Parse(doc, p.threads())
	for i := range doc.Relations {
		doc.Relations[i].ID = i + 1
	}
	doc.Locate()
	return nil
}

// Classify gives each of a document's relations a type and a sense, from the
// token lists of its connective and arguments alone. IDs are kept.
func (p *Parser) Classify(doc *data.Document) error {
	stages, err := p.prepare(doc)
	if err != nil {
		return err
	}
	if err := doc.CheckRelations(); err != nil {
		return err
	}
	if err := stages.Classify(doc); err != nil {
		return err
	}
	doc.Locate()
	return nil
}

// Analyze adds the tokens, sentences, tags and dependencies that Parse would,
// and leaves the document's relations as they are.
func (p *Parser) Analyze(doc *data.Document) error {
	_, err := p.prepare(doc)
	return err
}

func (p *Parser) threads() int {
	if p.options.Threads > 0 {
		return p.options.Threads
	}
	return runtime.GOMAXPROCS(0)
}

func (p *Parser) prepare(doc *data.Document) (*pipeline.Pipeline, error) {
	if err := doc.CheckSentences(); err != nil {
		return nil, err
	}
	stages := p.learned
	if p.ConventionsFor(doc) == PDTB2 {
		stages = p.pdtb2
	}
	return stages, supplySyntax(doc, p.model.manifest.Scheme, p.model.syntax, p.threads())
}
