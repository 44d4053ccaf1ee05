package pipeline

import (
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/implicit/crossarg"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/frontend"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/lexical"
	"github.com/hence/hence/parser/builtin"
	"github.com/hence/hence/syntax"
)

// Options are the settings of training. See parser.TrainOptions.
type Options struct {
	Recipe   Recipe
	Clusters *lexical.Clusters
	Vectors  *lexical.Vectors
	Syntax   *syntax.Model
	Votes    *crossarg.Table
	Reparse  bool
	Parses   []*data.Document

	ModelLabelled []*data.Document
}

// Preparation is everything that training starts from.
type Preparation struct {
	Recipe    Recipe
	Given     Given
	FrontEnd  *syntax.Model
	Scheme    data.Scheme
	Inventory data.Inventory
	Examples  []analysis.Example
	Skipped   Skipped

	ModelLabelled []analysis.Example // numbered after Examples

	reparse bool
}

// Prepare does the part of training that comes before any learning. It may
// replace the documents' tags and dependencies.
func Prepare(docs []*data.Document, options Options) (p *Preparation, err error) {
	p = &Preparation{Recipe: options.Recipe, FrontEnd: options.Syntax, reparse: options.Reparse}
	p.Given.Votes = options.Votes
	if p.Given.Words, err = builtin.WordsWith(options.Clusters, options.Vectors); err != nil {
		return nil, err
	}
	if p.Given.Votes == nil {
		if p.Given.Votes, err = builtin.Votes(); err != nil {
			return nil, err
		}
	}
	if p.FrontEnd == nil {
		if p.FrontEnd, err = builtin.Syntax(); err != nil {
			return nil, err
		}
	}
	annotated, all := len(docs), slices.Concat(docs, options.ModelLabelled)
	if err := CheckTrainingData(all); err != nil {
		return nil, err
	}
	if err := p.settleSyntax(all); err != nil {
		return nil, err
	}
	if docs, err = withParses(docs, options.Parses, p.Scheme); err != nil {
		return nil, err
	}
	p.Inventory = proposal.InventoryOf(docs)
	p.Examples, p.Skipped = Examples(docs, p.Given.Words, p.Inventory)
	p.Recipe.countUnlearned(p.Examples, p.Skipped)
	p.ModelLabelled, _ = Examples(options.ModelLabelled, p.Given.Words, p.Inventory)
	for i := range p.ModelLabelled {
		p.ModelLabelled[i].Number += annotated
		p.ModelLabelled[i].ModelLabelled = true
	}
	return p, nil
}

// Ready gives a document that is to be parsed the syntax that the examples have.
func (p *Preparation) Ready(doc *data.Document) error {
	if p.reparse {
		p.FrontEnd.Analyze(doc, 1)
	}
	return frontend.Supply(doc, p.Scheme, p.FrontEnd, 1)
}

// CheckTrainingData reports a document that is repeated, or whose sentences or relations are out of order.
func CheckTrainingData(docs []*data.Document) error {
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
	case !p.reparse && !p.Recipe.UsesDependencies():
		p.Scheme = data.NoScheme
	case !p.reparse && slices.ContainsFunc(docs, isStanford):
		p.Scheme = data.Stanford
		for _, doc := range docs {
			if doc.Scheme != data.NoScheme && !doc.Follows(data.Stanford) {
				return fmt.Errorf("document %s has %s dependencies and others have Stanford's: "+
					"use --syntax builtin to parse them all alike", doc.ID, doc.Scheme)
			}
		}
		return nil
	case p.Recipe.UsesDependencies():
		p.Scheme = data.UD
	}
	return parallel.Try(runtime.GOMAXPROCS(0), len(docs), func(i int) error { return p.Ready(docs[i]) })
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
			sameScheme := scheme == data.NoScheme || parse.Follows(scheme)
			if !sameScheme || !slices.EqualFunc(doc.Sentences, parse.Sentences, sameBounds) {
				return nil, fmt.Errorf("the further parse of document %s must have "+
					"the same tokens, sentences and dependency scheme", doc.ID)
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
