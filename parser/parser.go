// Package parser finds discourse relations in English text: a connective, two
// arguments and a sense, in the manner of the Penn Discourse Treebank.
//
// Builtin, Load and Train give a Model. Its Parse method is all that most
// programs need; NewParser takes options, and Parser.ParseAll many documents.
package parser

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/frontend"
	"github.com/hence/hence/internal/proposal"
)

// Parser is a model with options. It is safe for concurrent use.
type Parser struct {
	model   *Model
	options Options
	output  proposal.Output
}

// NewParser checks the options against the model. Its errors are of type *OptionError.
func (m *Model) NewParser(options Options) (*Parser, error) {
	options, err := options.normalized()
	if err != nil {
		return nil, err
	}
	learned := m.manifest.Senses
	if !slices.Contains([]data.Inventory{learned, data.CoNLL, data.Level2, data.Level1}, options.Senses) {
		remedy := fmt.Sprintf("the model learned %s senses and cannot give %s ones: "+
			"ask for coarser senses, or train on data that has these", learned, options.Senses)
		return nil, &OptionError{"senses", string(options.Senses), remedy}
	}
	output := proposal.Output{
		Senses:        options.Senses,
		Types:         options.Types,
		MinConfidence: options.MinConfidence,
		Probabilities: options.Probabilities,
		Untrimmed:     options.NoPostprocess,
	}
	return &Parser{m, options, output}, nil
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

// Parse replaces a document's relations with those that it finds. It first adds
// what the document lacks of tokens, sentences, tags and dependencies, and
// replaces dependencies of a scheme that the model did not learn.
func (p *Parser) Parse(doc *data.Document) error { return p.ParseContext(context.Background(), doc) }

// ParseContext is Parse, but gives up with the context's error once that has ended.
func (p *Parser) ParseContext(ctx context.Context, doc *data.Document) error {
	doc.Relations = nil
	system := p.model.systemFor(p.ConventionsFor(doc))
	return p.withSyntax(ctx, doc, func() error {
		found, err := system.Parse(ctx, doc, p.output, p.threads())
		if err != nil {
			return err
		}
		found = slices.DeleteFunc(found, func(r data.Relation) bool { return doc.CrossesCells(&r) })
		for i := range found {
			found[i].ID = i + 1
		}
		doc.Relations = found
		doc.Locate()
		return nil
	})
}

// Classify gives each of a document's relations a type and a sense, from the
// token lists of its connective and arguments alone. IDs are kept.
func (p *Parser) Classify(doc *data.Document) error {
	return p.ClassifyContext(context.Background(), doc)
}

// ClassifyContext is Classify, but gives up with the context's error once that has ended.
func (p *Parser) ClassifyContext(ctx context.Context, doc *data.Document) error {
	system := p.model.systemFor(p.datasetConventions(doc))
	return p.withSyntax(ctx, doc, func() error {
		if err := doc.CheckRelations(); err != nil {
			return err
		}
		if err := system.Classify(ctx, doc, p.output, p.threads()); err != nil {
			return err
		}
		doc.Locate()
		return nil
	})
}

// Analyze adds the tokens, sentences, tags and dependencies that Parse would,
// and leaves the document's relations as they are.
func (p *Parser) Analyze(doc *data.Document) error { return p.analyze(context.Background(), doc) }

func (p *Parser) analyze(ctx context.Context, doc *data.Document) error {
	return p.withSyntax(ctx, doc, func() error { return nil })
}

// withSyntax gives a document the syntax that the model needs, and then runs a step.
func (p *Parser) withSyntax(ctx context.Context, doc *data.Document, step func() error) error {
	if err := cmp.Or(ctx.Err(), doc.CheckLayout(), doc.CheckSentences()); err != nil {
		return err
	}
	restore := hideBlanks(doc)
	defer restore()
	return p.model.file.Use(func() error {
		if err := frontend.SupplyContext(ctx, doc, p.model.manifest.Scheme, p.model.syntax, p.threads()); err != nil {
			return err
		}
		return step()
	})
}

func (p *Parser) threads() int { return cmp.Or(p.options.Threads, runtime.GOMAXPROCS(0)) }
