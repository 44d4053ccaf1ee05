package data_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/testenv"
)

func TestSenseMappings(t *testing.T) {
	for _, c := range []struct {
		sense     data.Sense
		inventory data.Inventory
		want      data.Sense // empty if there is no place for it
	}{
		{"Temporal.Synchronous", data.CoNLL, "Temporal.Synchrony"},
		{"Contingency.Purpose.Arg2-as-goal", data.CoNLL, "Contingency.Cause.Result"},
		{"Contingency.Purpose.Arg1-as-goal", data.CoNLL, "Contingency.Cause.Reason"},
		{"Contingency.Cause+belief.Reason+belief", data.CoNLL, "Contingency.Cause.Reason"},
		{"contingency.negative-cause.negresult", data.CoNLL, "Contingency.Cause.Result"},
		{"Contingency.Cause.NegResult", data.CoNLL, "Contingency.Cause.Result"},
		{"Contingency.Negative-condition.Arg2-as-negcond", data.CoNLL, "Expansion.Alternative"},
		{"Comparison.Similarity", data.CoNLL, "Expansion.Conjunction"},
		{"Expansion.Exception.Arg2-as-except", data.PDTB3, "Expansion.Exception.Arg2-as-excpt"},
		{"Expansion.Substitution.Arg1-as-subst", data.CoNLL, "Expansion.Alternative.Chosen alternative"},
		{"Expansion.List", data.CoNLL, "Expansion.Conjunction"},
		{"Contingency.Pragmatic cause.Justification", data.CoNLL, "Contingency.Cause.Reason"},
		{"Comparison.Contrast.Opposition", data.CoNLL, "Comparison.Contrast"},
		{"contingency.cause.result ", data.Level2, "Contingency.Cause"},
		{"Comparison", data.Level1, "Comparison"},
		{"EntRel", data.Level2, "EntRel"},
		{"Comparison", data.Level2, ""},
		{"Comparison", data.CoNLL, ""},
		{"Hypophora", data.CoNLL, ""},
		{"Expansion.Restatement", data.PDTB3, ""},
		{"Cmparison.Concession", data.Level1, ""},
	} {
		if got, ok := c.sense.In(c.inventory); got != c.want || ok != (c.want != "") {
			t.Errorf("%q in %s = %q, %v; want %q", c.sense, c.inventory, got, ok, c.want)
		}
	}
	if n := len(data.CoNLL.Senses()); n != 15 {
		t.Errorf("the shared task has 15 senses, not %d", n)
	}
}

func TestInventoryOf(t *testing.T) {
	for want, senses := range map[data.Inventory][]data.Sense{
		data.CoNLL: {"Comparison.Contrast", "Expansion.Restatement", "Comparison"},
		data.PDTB2: {"Comparison.Contrast", "Expansion.List"},
		data.PDTB3: {"Comparison.Concession", "Temporal.Synchronous", "Hypophora"},
	} {
		if got := data.InventoryOf(senses); got != want {
			t.Errorf("%v come from %s, not %s", senses, want, got)
		}
	}
}

func TestSpanWithoutIsSetDifference(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		positions := rapid.SliceOf(rapid.IntRange(0, 20))
		a, b := positions.Draw(t, "a"), positions.Draw(t, "b")
		want := slices.DeleteFunc(slices.Clone(a), func(p int) bool { return slices.Contains(b, p) })
		if got := data.SpanOf(a...).Without(data.SpanOf(b...)); !got.Equal(data.SpanOf(want...)) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestSortedSpanListsEachPositionOnce(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		var span data.Span
		for _, start := range rapid.SliceOf(rapid.IntRange(0, 30)).Draw(t, "starts") {
			span = append(span, data.Range{Start: start, End: start + rapid.IntRange(0, 6).Draw(t, "length")})
		}
		before, want := slices.Clone(span), data.SpanOf(slices.Compact(slices.Sorted(span.All()))...)
		if got := span.Sorted(); !got.Equal(want) || !span.Equal(before) {
			t.Fatalf("%v sorts to %v and is left as %v, want %v", before, got, span, want)
		}
	})
}

func TestSlicerCountsCodePoints(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		text := rapid.StringN(0, 200, -1).Draw(t, "text")
		runes := []rune(text)
		start := rapid.IntRange(0, len(runes)).Draw(t, "start")
		end := rapid.IntRange(start, len(runes)).Draw(t, "end")
		if got := data.NewSlicer(text).Slice(data.Range{Start: start, End: end}); got != string(runes[start:end]) {
			t.Fatalf("got %q", got)
		}
	})
}

func TestSchemes(t *testing.T) {
	for sentence, want := range map[string]data.Scheme{
		"We/PRP/2/nsubj saw/VBD/0/root it/PRP/2/obj":  data.UD,
		"We/PRP/2/nsubj saw/VBD/0/root it/PRP/2/dobj": data.Stanford,
		"We/PRP/2/nsubj saw/VBD/0/ROOT it/PRP/2/dobj": data.OtherScheme,
		"We saw it": data.NoScheme,
	} {
		doc := testenv.Document(sentence)
		if doc.Scheme != want || doc.Follows(data.Stanford) != (want == data.Stanford) {
			t.Errorf("%s: got %q, want %q", sentence, doc.Scheme, want)
		}
	}
	if short := testenv.Document("We/PRP/2/nsubj left/VBD/0/root"); !short.Follows(data.Stanford) || !short.Follows(data.UD) {
		t.Error("a tree that both schemes share must follow both")
	}
}
