// Package brown induces Brown-style hierarchical word clusters.
//
// It seeks the classes under which a class-bigram model makes the corpus most
// likely: first by moving words between a fixed number of classes (the exchange
// algorithm), then by merging those classes, least loss first, into one tree.
// The result does not depend on the number of threads.
package brown

import (
	"fmt"
	"runtime"

	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/lexical"
)

// MaxClasses bounds memory, which grows with the square of the classes.
const MaxClasses = 8192

// Options control Induce.
type Options struct {
	Classes  int // from 2 to MaxClasses; a corpus with fewer words gets one class for each
	MinCount int // rarer words get no cluster
	Passes   int // the most passes of the exchange algorithm

	// Exchanged and Merged, if set, are told the progress of the two steps.
	Exchanged, Merged func(done, total int)
}

// Induce clusters the words of a corpus. Members come class by class, commonest
// word first, in an order from which lexical.NewClusters recovers the merges.
func Induce(corpus *Corpus, o Options) ([]lexical.Member, error) {
	if o.Classes < 2 || o.Classes > MaxClasses {
		return nil, fmt.Errorf("cannot make %d classes: ask for 2 to %d", o.Classes, MaxClasses)
	}
	g, err := corpus.graph(o.MinCount)
	if err != nil {
		return nil, err
	}
	e := newExchange(g, min(o.Classes, len(g.words)))
	e.run(o.Passes, orQuiet(o.Exchanged))
	wordsOf := make([][]int, e.classes)
	for word := range g.words {
		wordsOf[e.classOf[word]] = append(wordsOf[e.classOf[word]], word)
	}
	members := make([]lexical.Member, 0, len(g.words))
	for _, leaf := range mergeAll(e.bigrams, orQuiet(o.Merged)) {
		for _, word := range wordsOf[leaf.class] {
			members = append(members, lexical.Member{Path: leaf.path, Word: g.words[word], Count: int(g.counts[word])})
		}
	}
	return members, nil
}

func orQuiet(progress func(done, total int)) func(done, total int) {
	if progress == nil {
		return func(int, int) {}
	}
	return progress
}

// inParallel has each worker take every step-th item, from its own first one.
func inParallel(work func(first, step int)) {
	workers := runtime.GOMAXPROCS(0)
	parallel.For(workers, func(first int) { work(first, workers) })
}
