package implicit

import (
	"slices"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/internal/sense"
	"github.com/hence/hence/internal/testenv"
	"github.com/hence/hence/lexical"
)

func TestRuleJoinsNeighboursInAParagraph(t *testing.T) {
	doc := analysis.Whole(testenv.Document("A .", "B .", "But C .", "¶ D .", "E ."), new(lexical.Words))
	but := analysis.Link{Site: analysis.Site{At: 4, Connective: data.SpanOf(4), Probability: 1}, Arg1: data.SpanOf(2), Arg2: data.SpanOf(5)}
	var got []string
	for _, site := range new(Detector).Find(doc, []analysis.Link{but}, proposal.Likely()) {
		got = append(got, doc.Written(site.At))
	}
	if !slices.Equal(got, []string{"B", "E"}) {
		t.Errorf("got sites at %v", got)
	}
}

func extract(t *testing.T, words *lexical.Words, group, first, second string) linear.Vector {
	groups, err := SenseGroups.Select([]string{group})
	if err != nil {
		t.Fatal(err)
	}
	doc := analysis.Whole(testenv.Document(first, second), words)
	var p sense.Pair
	p.Reset(doc, analysis.Link{Arg1: data.Span{doc.Sentences[0].Range}, Arg2: data.Span{doc.Sentences[1].Range}})
	var v linear.Vector
	groups.Extract(&v, &p)
	return v
}

func TestPairGroups(t *testing.T) {
	clusters := lexical.NewClusters([]lexical.Member{{Path: 2, Word: "rain"}, {Path: 2, Word: "snow"}, {Path: 3, Word: "Rain"}})
	words := lexical.NewWords(clusters, lexical.Vectors{})
	// Arg1 has so many distinct words, and Arg2 two. Punctuation does not count.
	for group, distinct := range map[string]int{
		"word-pairs-cased": 4, "word-pairs": 3, "stem-pairs-cased": 3, "stem-pairs": 2, "cluster-pairs-cased": 3, "cluster-pairs": 2,
	} {
		v := extract(t, words, group, "Rain , rain rains snow .", "go away go !")
		if got := len(slices.Compact(slices.Sorted(slices.Values(v.Sparse)))); got != 2*distinct || len(v.Sparse) != got {
			t.Errorf("%s gives %d features, %d of them distinct, want %d", group, len(v.Sparse), got, 2*distinct)
		}
	}
	if slices.Equal(extract(t, words, "word-pairs", "a", "b").Sparse, extract(t, words, "word-pairs", "b", "a").Sparse) {
		t.Error("a pair must keep its order")
	}
}

func TestMeanVectors(t *testing.T) {
	var vectors lexical.VectorBuilder
	vectors.Add("rain", []float32{127, 0})
	vectors.Add("snow", []float32{1, 127})
	v := extract(t, lexical.NewWords(lexical.Clusters{}, vectors.Vectors()), "vectors", "Rain and snow", "unknown")
	if want := []float32{64, 63.5, 0, 0}; !slices.Equal(v.Dense, want) {
		t.Errorf("got %v, want %v", v.Dense, want)
	}
}
