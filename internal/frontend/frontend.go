// Package frontend gives documents the syntax that a model needs, in training and in parsing.
package frontend

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/syntax"
)

// Supply gives a document the syntax that a model of some scheme needs,
// or says why it cannot. Tokens and sentences that are given always stay.
func Supply(doc *data.Document, scheme data.Scheme, frontEnd *syntax.Model, threads int) error {
	return SupplyContext(context.Background(), doc, scheme, frontEnd, threads)
}

// SupplyContext is Supply, but gives up once the context has ended.
func SupplyContext(ctx context.Context, doc *data.Document, scheme data.Scheme, frontEnd *syntax.Model, threads int) error {
	switch {
	case scheme == data.Stanford:
		// A lone sentence that the shared task's parser failed on is still its data.
		unparsed := len(doc.Sentences) == 1 && doc.Scheme == data.NoScheme
		if doc.Follows(scheme) || unparsed || len(doc.Tokens) == 0 && doc.Text == "" {
			return nil
		}
		return fmt.Errorf("document %s has no Stanford dependencies, which this model learned from: "+
			"for a model that reads any input, use 'train --syntax builtin'", doc.ID)
	case len(doc.Sentences) == 0, scheme == data.UD && doc.Scheme != data.UD:
		doc.ReplacedScheme = cmp.Or(doc.ReplacedScheme, doc.Scheme)
		doc.FromText = doc.FromText || len(doc.Tokens) == 0
		return frontEnd.AnalyzeContext(ctx, doc, threads)
	}
	return completeSentences(ctx, doc, scheme, frontEnd, threads)
}

// completeSentences parses just the sentences that lack Penn Treebank tags, or a tree where one is needed.
func completeSentences(ctx context.Context, doc *data.Document, scheme data.Scheme,
	frontEnd *syntax.Model, threads int) error {
	var lacking data.Document
	var starts []int
	for _, s := range doc.Sentences {
		tokens := doc.TokensOf(s)
		if data.HasPennTags(tokens) && (scheme == data.NoScheme || hasTree(tokens)) {
			continue
		}
		starts = append(starts, s.Start)
		s.Range = data.Range{Start: len(lacking.Tokens), End: len(lacking.Tokens) + s.Len()}
		lacking.Tokens = append(lacking.Tokens, tokens...)
		lacking.Sentences = append(lacking.Sentences, s)
	}
	if len(starts) == 0 {
		return nil
	}
	if err := frontEnd.AnalyzeContext(ctx, &lacking, threads); err != nil {
		return err
	}
	for i, s := range lacking.Sentences {
		copy(doc.Tokens[starts[i]:], lacking.TokensOf(s))
	}
	doc.Scheme = data.DetectScheme(doc.Tokens)
	return nil
}

// hasTree tells a parse from a placeholder, in which most words are roots or no arc has a real label.
func hasTree(tokens []data.Token) bool {
	var roots, labelled int
	for _, t := range tokens {
		switch label := strings.ToLower(t.Label); {
		case label == "":
		case t.Head == 0:
			roots++
		case label != "dep" && label != "root":
			labelled++
		}
	}
	if len(tokens) == 1 {
		return roots == 1
	}
	return labelled > 0 && 2*roots <= len(tokens)
}
