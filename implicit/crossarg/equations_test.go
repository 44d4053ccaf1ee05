package crossarg

import (
	"math"
	"reflect"
	"testing"
)

func TestEquation1(t *testing.T) {
	for _, c := range []struct {
		name string
		a, b *Pair
		want float64
	}{
		// Each side shares one bigram of two: (1/2 + 1/2) / 2.
		{"the paper's example", pairOf("Bush beats McCain", "wins the election"), pairOf("Obama beats McCain", "winning the election"), 0.5},
		{"the same in other case", pairOf("a b c", "d e"), pairOf("A B C", "D E"), 1},
		// 1 / 2e, where the plain mean would be 1/2 again.
		{"one side alone", pairOf("a b c", "d e"), pairOf("a b c", "f g"), 0.183940},
		// 2/√8 = 0.707107 and 1/2: 1.207107 / (2 × 1.230114).
		{"unequal sides", pairOf("the cat sat", "it was tired"), pairOf("the cat sat down there", "it was late"), 0.490648},
		{"sides are not crossed", pairOf("a b", "c d"), pairOf("c d", "a b"), 0},
		{"no bigram spans a comma", pairOf("a , b", "c , d"), pairOf("a b", "c d"), 0},
	} {
		if got := Similarity(c.a, c.b); math.Abs(got-c.want) > 1e-6 {
			t.Errorf("%s: got %f, want %f", c.name, got, c.want)
		}
	}
}

func TestClusterTree(t *testing.T) {
	// 0 and 1 join. Their mean link with 2 is 0.45, which loses to the 0.5 of 2 and 3; single linkage would take the 0.8.
	similarity := [][]float64{{}, {0.9}, {0.8, 0.1}, {0, 0, 0.5}}
	want := [][]int{{0, 2, 4, 4}, {2, 0, 4, 4}, {4, 4, 0, 2}, {4, 4, 2, 0}}
	if got := pathLengths(4, func(a, b int) float64 { return similarity[a][b] }); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The tree is (((since, after), since), (because, so)). The two "since" are 2 and
// 3 edges from "after", and 5 and 4 from each of the others. Contingency wins when
// p / ln 4.5 > (1-p) / ln 2.5, that is from p = 0.6214.
func TestEquation2(t *testing.T) {
	x := indexOf(t,
		exampleOf("t u a b c d e", "since", "v w a b c d e"),
		exampleOf("t u a b c d f", "after", "v w a b c d f"),
		exampleOf("t u a b x y z", "since", "v w a b x y z"),
		exampleOf("t u k l m n o", "because", "v w k l m n o"),
		exampleOf("t u k l m n p", "so", "v w k l m n p"),
	)
	for _, c := range []struct {
		contingency  int
		disambiguate bool
		want         string
	}{{62, true, "Temporal"}, {63, true, "Contingency"}, {62, false, "Contingency"}} {
		e := Engine{
			System: System{Limits: Limits{Results: 500}, Nearest: 20, Disambiguate: c.disambiguate},
			Source: x, Priors: Priors{"since": {1: c.contingency, 3: 100 - c.contingency}},
		}
		got, err := e.Infer(t.Context(), pairOf("t u", "v w"))
		if err != nil || got.Connective != "since" || string(got.Sense) != c.want {
			t.Errorf("%+v: got %q, %s, %v", c, got.Connective, got.Sense, err)
		}
	}
}

func TestRigorousMeansOverNinetyPerCent(t *testing.T) {
	p := Priors{"over": {91, 9}, "at": {90, 10}}
	if !rigorous(p.shares(Cue{Text: "over"})) || rigorous(p.shares(Cue{Text: "at"})) {
		t.Error("91% must be rigorous, and 90% not")
	}
}

func TestScore(t *testing.T) {
	got := Score([]Judged{
		{Gold: Classes[2:3], Sense: "Expansion"},
		{Gold: Classes[2:3], Sense: "Temporal"},
		{Gold: Classes[2:4], Sense: "Temporal"}, // its second sense
		{Gold: Classes[:1]},
	}, nil)
	// Expansion and Temporal each have an F1 of 2/3.
	if got.Accuracy != 0.5 || got.Majority != 0.75 || got.Coverage != 0.75 || math.Abs(got.MacroF1-1.0/3) > 1e-9 {
		t.Errorf("got %+v", got)
	}
}
