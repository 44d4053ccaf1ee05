package parser

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/implicit/crossarg"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/internal/pipeline"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/lexical"
	"github.com/hence/hence/syntax"
)

// Preparation is everything that training starts from. It serves package
// experiment, which trains many times over, and may change in any release.
type Preparation struct {
	TrainOptions
	Recipe    pipeline.Recipe
	Examples  []analysis.Example
	Given     pipeline.Stages
	Inventory data.Inventory

	frontEnd *syntax.Model
	scheme   data.Scheme
	skipped  pipeline.Skipped
}

func (p *Preparation) progress(step string) {
	if p.Progress != nil {
		p.Progress(step)
	}
}

// Prepare does the part of Train that comes before any learning.
func Prepare(docs []*data.Document, options TrainOptions) (p *Preparation, err error) {
	p = &Preparation{TrainOptions: options, frontEnd: options.Syntax}
	p.Preset = cmp.Or(p.Preset, Best)
	if p.Recipe, err = pipeline.RecipeFor(string(p.Preset), p.Seed, p.Cutoff, p.Features); err != nil {
		return nil, err
	}
	if p.Given.Words, err = wordsOf(p.Clusters, p.Vectors); err != nil {
		return nil, err
	}
	if p.Given.Index = p.Index; p.Index == nil {
		if p.Given.Index, err = crossarg.LoadTable(builtinVotes); err != nil {
			return nil, err
		}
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
	p.Inventory = proposal.InventoryOf(docs)
	p.Examples, p.skipped = pipeline.Examples(docs, p.Given.Words, p.Inventory)
	return p, nil
}

// wordsOf pairs clusters with vectors. Either is the built-in one if nil.
func wordsOf(clusters *lexical.Clusters, vectors *lexical.Vectors) (*lexical.Words, error) {
	own, err := lexical.LoadWords(builtinWords)
	if err != nil {
		return nil, err
	}
	return lexical.NewWords(*cmp.Or(clusters, &own.Clusters), *cmp.Or(vectors, &own.Vectors)), nil
}

// Ready gives a document that is to be parsed the syntax that the examples have.
func (p *Preparation) Ready(doc *data.Document) error {
	if p.Reparse {
		p.frontEnd.Analyze(doc, 1)
	}
	return supplySyntax(doc, p.scheme, p.frontEnd, 1)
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
		if err := doc.CheckRelations(); err != nil {
			return err
		}
	}
	return nil
}

// settleSyntax chooses the model's dependency scheme and brings every document to it.
func (p *Preparation) settleSyntax(docs []*data.Document) error {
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
	parallel.For(len(docs), func(i int) { failures[i] = p.Ready(docs[i]) })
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
