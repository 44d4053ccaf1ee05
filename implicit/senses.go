// Package implicit finds the relations that no connective signals, and gives them senses.
package implicit

import (
	"slices"

	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/sense"
	"github.com/hence/hence/lexical"
)

// SenseGroups are the features that give a non-explicit relation its sense.
var SenseGroups = slices.Concat(linear.Groups[*sense.Pair]{
	{Name: "word-pairs", Extract: pairsOf(word)},
	{Name: "word-pairs-cased", Extract: pairsOf((*sense.Pair).Cased)},
	{Name: "stem-pairs", Extract: pairsOf(stem)},
	{Name: "stem-pairs-cased", Extract: pairsOf(casedStem)},
	{Name: "cluster-pairs", Extract: pairsOf(cluster)},
	{Name: "cluster-pairs-cased", Extract: pairsOf(casedCluster)},
	{Name: "votes", Extract: func(v *linear.Vector, p *sense.Pair) { v.Measure(p.Votes...) }},
}, sense.Groups)

// pairsOf returns a group with a feature for each word of Arg1 with each word of Arg2.
func pairsOf(keyOf func(p *sense.Pair, position int) analysis.Key) func(*linear.Vector, *sense.Pair) {
	return func(v *linear.Vector, p *sense.Pair) {
		key := func(position int) analysis.Key { return keyOf(p, position) }
		seconds := p.Second.Distinct(key)
		for _, first := range p.First.Distinct(key) {
			v.AddEach("pair", first, seconds)
		}
	}
}

func word(p *sense.Pair, i int) analysis.Key { return p.Doc.Tokens[i].Word }

func stem(p *sense.Pair, i int) analysis.Key { return p.Doc.Stem(i) }

// casedStem keeps a capital, which the stemmer drops.
func casedStem(p *sense.Pair, i int) analysis.Key {
	return p.Doc.Stem(i) + p.Doc.Tokens[i].Has(analysis.Capital)
}

// cluster is the word itself where it has no cluster.
func cluster(p *sense.Pair, i int) analysis.Key {
	if t := &p.Doc.Tokens[i]; t.Cluster != 0 {
		return t.Cluster
	}
	return word(p, i)
}

func casedCluster(p *sense.Pair, i int) analysis.Key {
	cased := p.Cased(i)
	if path, ok := p.Doc.Words.Cluster(lexical.Key(cased)); ok {
		return analysis.Key(path)
	}
	return cased
}
