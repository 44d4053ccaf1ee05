package brown

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/hence/hence/lexical"
)

// randomCorpus has skewed counts, and words that follow themselves.
func randomCorpus(vocabulary, paragraphs int) *Corpus {
	random := rand.New(rand.NewPCG(1, 2))
	var c Corpus
	for range paragraphs {
		words := make([]string, 1+random.IntN(12))
		for i := range words {
			words[i] = fmt.Sprint("w", random.IntN(1+random.IntN(vocabulary)))
		}
		c.Add(words)
	}
	return &c
}

// likelihood computes the objective from its definition.
func likelihood(g *graph, classOf []uint32) float64 {
	pairs, sizes := map[[2]uint32]float64{}, map[uint32]float64{}
	for word, class := range classOf {
		for _, n := range g.neighbours[word][following] {
			pairs[[2]uint32{class, classOf[n.id]}] += float64(n.count)
			sizes[class] += float64(n.count)
		}
	}
	sum := 0.0
	for pair, n := range pairs {
		sum += n * math.Log(n/sizes[pair[0]]/sizes[pair[1]])
	}
	return sum
}

func exchanged(t *testing.T, classes, passes int) *exchange {
	t.Helper()
	g, err := randomCorpus(60, 400).graph(3)
	if err != nil {
		t.Fatal(err)
	}
	e := newExchange(g, classes)
	e.run(passes, orQuiet(nil))
	return e
}

func TestExchangeEndsWhereNoMoveHelps(t *testing.T) {
	e := exchanged(t, 9, 100)
	reached := likelihood(e.graph, e.classOf)
	for word := range e.words {
		moved := slices.Clone(e.classOf)
		for class := range e.classes {
			if moved[word] = uint32(class); likelihood(e.graph, moved) > reached+1e-5 {
				t.Fatalf("%s is better in class %d", e.words[word], class)
			}
		}
	}
}

func TestMergeGainsMatchTheDefinition(t *testing.T) {
	e := exchanged(t, 20, 2)
	joined := func(kept, gone int) []uint32 {
		classOf := slices.Clone(e.classOf)
		for word, class := range classOf {
			if int(class) == gone {
				classOf[word] = uint32(kept)
			}
		}
		return classOf
	}
	for m := newMerger(e.bigrams); len(m.alive) > 1; {
		before := likelihood(e.graph, e.classOf)
		for i, a := range m.alive {
			for _, b := range m.alive[:i] {
				if want := likelihood(e.graph, joined(a, b)) - before; math.Abs(*m.gain(a, b)-want) > 1e-6 {
					t.Fatalf("%d classes: merging %d and %d gains %v, want %v", len(m.alive), a, b, *m.gain(a, b), want)
				}
			}
		}
		kept, gone := m.next()
		m.merge(kept, gone)
		e.classOf = joined(kept, gone)
	}
}

func induce(t *testing.T, c *Corpus, classes int) []lexical.Member {
	t.Helper()
	members, err := Induce(c, Options{Classes: classes, MinCount: 1, Passes: 10})
	if err != nil {
		t.Fatal(err)
	}
	return members
}

func TestThreadsChangeNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	c := randomCorpus(700, 3000)
	one := induce(t, c, 50)
	runtime.GOMAXPROCS(5)
	if !slices.Equal(one, induce(t, c, 50)) {
		t.Error("five threads give other clusters than one")
	}
}

func TestCutUndoesTheLastMerges(t *testing.T) {
	var c Corpus
	kinds := [][]string{{"the", "a", "this"}, {"cat", "dog", "fox", "hen"}, {"ran", "slept", "ate"}}
	for i := range 36 {
		c.Add([]string{kinds[0][i%3], kinds[1][i/3%4], kinds[2][i/12]})
	}
	all := lexical.NewClusters(induce(t, &c, 10))
	cut := all.Cut(3)
	var paths []lexical.Path
	for _, kind := range kinds {
		for _, word := range kind {
			path, _ := cut.Cluster(lexical.KeyOf(word))
			paths = append(paths, path)
		}
	}
	if all.Classes() != 10 || cut.Classes() != 3 || len(slices.Compact(slices.Clone(paths))) != 3 {
		t.Errorf("%d classes cut to %d, with paths %v", all.Classes(), cut.Classes(), paths)
	}
}

func TestPathsFitWhenEveryMergeTies(t *testing.T) {
	var c Corpus
	for i := range 300 {
		c.Add([]string{strings.Repeat("a", i+1)})
	}
	clusters := lexical.NewClusters(induce(t, &c, 300))
	if clusters.Classes() != 300 {
		t.Errorf("%d distinct paths, want 300", clusters.Classes())
	}
}

func ExampleInduce() {
	var corpus Corpus
	for _, sentence := range []string{"cats sleep", "dogs eat", "cats eat", "dogs sleep"} {
		corpus.Add(strings.Fields(sentence))
	}
	fmt.Println(Induce(&corpus, Options{Classes: 2, MinCount: 1, Passes: 10}))
	// Output: [{0 eat 2} {0 sleep 2} {1 cats 2} {1 dogs 2}] <nil>
}
