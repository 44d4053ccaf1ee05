package crossarg

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/lexical"
)

// repeat returns n examples that differ in a last word.
func repeat(n int, arg1, connective, arg2 string) (examples []Example) {
	for i := range n {
		examples = append(examples, exampleOf(arg1, connective, fmt.Sprint(arg2, " w", i)))
	}
	return examples
}

func TestEachStepChangesTheVote(t *testing.T) {
	// The two with "because" are over twice as similar to the target as any other.
	x := indexOf(t, slices.Concat(
		repeat(2, "we all left", "because", "it was late so"),
		repeat(3, "we all had a long dull sad dinner there", "but", "it was a very warm night"),
		repeat(2, "we all had a long dull sad lunch there", "and", "it was a very cold day"),
		repeat(2, "we all had a long dull sad tea there", "also", "it was a very wet day"),
	)...)
	var vectors lexical.VectorBuilder
	for word, vector := range map[string][]float32{"left": {1, 0}, "tea": {1, 0}, "all": {0, 0}, "wet": {1, 0}, "was": {0.1, 0}, "so": {0, 1}} {
		vectors.Add(word, vector)
	}
	shares := &Table{connectives: []string{"but", "because", "also", "and"}, shares: []float32{0.5, 0.3, 0.15, 0.05}}
	every := Limits{Results: 500}
	for _, c := range []struct {
		name   string
		system System
		want   string
	}{
		{"all vote", System{Limits: every}, "but"},
		{"the first results", System{Limits: Limits{Results: 3}}, "because"},
		{"nine pairs are not sparse at 8", System{Limits: Limits{Results: 500, Sparse: 8}}, "but"},
		{"they are at 9", System{Limits: Limits{Results: 500, Sparse: 9}}, ""},
		{"the nearest", System{Limits: every, Nearest: 3}, "because"},
		{"weighted", System{Limits: every, Weigh: true}, "because"},
		{"by vectors", System{Limits: every, Weigh: true, ByVectors: true}, "also"},
		{"pooled", System{Limits: every, Pool: true}, "and"},
		{"corrected", System{Limits: every, Correction: 1}, "and"},
	} {
		e := Engine{System: c.system, Source: x, Table: shares, Vectors: new(vectors.Vectors())}
		got, err := e.Infer(t.Context(), pairOf("we all left", "it was late now"))
		if err != nil || got.Connective != c.want || got.Sense != senseOf[c.want].Level(1) {
			t.Errorf("%s: got %q, %q, %v, want %q", c.name, got.Connective, got.Sense, err, c.want)
		}
	}
}

func TestEngineNamesWhatItLacks(t *testing.T) {
	for n := 1; n <= Systems; n++ {
		system, _ := Numbered(n)
		if _, err := (&Engine{System: system}).Infer(t.Context(), pairOf("a b", "c d")); err == nil {
			t.Errorf("system %d ran without pairs or a table", n)
		}
	}
}

func TestTuneFindsTheSettingThatRestoresConnectives(t *testing.T) {
	x := indexOf(t, slices.Concat(repeat(4, "we left", "because", "it rained"), repeat(30, "we left the town", "but", "it rained on us all"))...)
	doc := &data.Document{Tokens: words("we left because it rained"), Sentences: []data.Sentence{{Range: data.Range{End: 5}}}}
	doc.Relations = []data.Relation{{
		Type: data.Explicit, Senses: []data.Sense{senseOf["because"]},
		Arg1: data.Part{Tokens: data.SpanOf(0, 1)}, Connective: data.Part{Tokens: data.SpanOf(2)}, Arg2: data.Part{Tokens: data.SpanOf(3, 4)},
	}}
	trials, err := (&Engine{Source: x}).Tune(t.Context(), []*data.Document{doc})
	if err != nil || trials[0].Nearest != 5 {
		t.Fatal(trials, err)
	}
	for _, trial := range trials {
		if restored := trial.Connective == 1 && trial.Sense == 1; restored != (trial.Nearest == 5) {
			t.Errorf("got %+v", trial)
		}
	}
}

func weatherTable(tb testing.TB) *Table {
	tb.Helper()
	table, err := Distil(indexOf(tb, slices.Concat(
		repeat(400, "we sang", "and", "we danced"), repeat(100, "we left", "because", "it rained"),
		repeat(100, "it rained", "so", "we left"), repeat(100, "it rained", "but", "we stayed"),
	)...))
	if err != nil {
		tb.Fatal(err)
	}
	return table
}

func TestTable(t *testing.T) {
	part := weatherTable(t).Bytes()
	if !bytes.Equal(part, weatherTable(t).Bytes()) || bytes.Contains(part, []byte("rained")) {
		t.Error("a table must be the same each time, and hold no text")
	}
	table, err := LoadTable(part)
	if err != nil {
		t.Fatal(err)
	}
	var d describer
	votes := table.Votes(nil, d.describe(pairOf("it rained", "we left early")))
	if best := table.Connectives()[slices.Index(votes, slices.Max(votes[:4]))]; best != "so" {
		t.Errorf("got %q by %v", best, votes)
	}
	for sense, want := range map[data.Sense]string{
		"Contingency": "so", "Contingency.Cause.Reason": "because", "Contingency.Purpose.Arg2-as-goal": "so",
		"Comparison.Contrast": "but", "Temporal.Synchrony": "", data.SenseEntRel: "",
	} {
		if got := table.Connective(votes, sense); got != want {
			t.Errorf("%s: got %q, want %q", sense, got, want)
		}
	}
	if _, err := Distil(indexOf(t, repeat(3, "a", "and", "b")...)); err == nil {
		t.Error("one connective gave a table")
	}
}

func FuzzTable(f *testing.F) {
	table, err := Distil(indexOf(f, exampleOf("a", "and", "b"), exampleOf("b", "but", "a")))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(table.Bytes())
	f.Fuzz(func(t *testing.T, part []byte) {
		table, err := LoadTable(part)
		if err != nil {
			return
		}
		votes := table.Votes(nil, new(describer).describe(pairOf("a b", "b a")))
		if slices.ContainsFunc(votes, func(v float32) bool { return math.IsNaN(float64(v)) }) {
			t.Fatal(votes)
		}
		table.Connective(votes, "Expansion")
		system, _ := Numbered(Systems)
		if _, err := (&Engine{System: system, Table: table}).Infer(t.Context(), pairOf("a", "b")); err != nil {
			t.Fatal(err)
		}
	})
}
