package linear_test

import (
	"strings"
	"testing"

	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/pipeline"
)

// setOf has one example a document, in class document%2, with a feature for each letter.
func setOf(dense bool, documents ...string) *linear.Set {
	set := linear.NewSet(2)
	for document, letters := range documents {
		var v linear.Vector
		for _, letter := range letters {
			v.Add("letter", linear.Key(letter))
		}
		if dense {
			v.Measure(float32(document) / 2)
		}
		set.Add(&v, document, document%2)
	}
	return set
}

func libsvm(t *testing.T, set, train *linear.Set, cutoff int) string {
	var b strings.Builder
	check(t, set.WriteLIBSVM(&b, train, cutoff))
	return b.String()
}

func TestLIBSVMHasOnlyTheFeaturesOfTraining(t *testing.T) {
	set := setOf(true, "ab", "cbc", "dcba")
	train, test := set.Subset(func(d int) bool { return d < 2 }), set.Subset(func(d int) bool { return d == 2 })
	for _, c := range []struct {
		set    *linear.Set
		cutoff int
		want   string
	}{
		{train, 0, "1 1:0 2:1 3:1\n2 1:0.5 3:1 4:2\n"},
		{test, 0, "1 1:1 2:1 3:1 4:1\n"},
		{test, 1, "1 1:1 2:1 3:1\n"}, // "a" occurs twice in all, but once in training
		{test, 2, "1 1:1\n"},
	} {
		if got := libsvm(t, c.set, train, c.cutoff); got != c.want {
			t.Errorf("cutoff %d: got %q, want %q", c.cutoff, got, c.want)
		}
	}
}

func TestJoinIsLikeExtractingTogether(t *testing.T) {
	first := setOf(false, "ab", "b", "")
	joined, together := linear.Join(first, setOf(true, "x", "", "xy")), setOf(true, "abx", "b", "xy")
	for cutoff := range 2 {
		if got, want := libsvm(t, joined, joined, cutoff), libsvm(t, together, together, cutoff); got != want {
			t.Errorf("cutoff %d: got %q, want %q", cutoff, got, want)
		}
	}
	if got := libsvm(t, first, first, 0); got != "1 1:1 2:1\n2 2:1\n1\n" {
		t.Errorf("joining changed a set to %q", got)
	}
}

// A study's cell must be the stage that training would make of the same groups.
func TestGuessOnJoinedGroupsIsCrossFit(t *testing.T) {
	const items, trained = 400, 300
	noise := func(item, n int) float32 { return float32(linear.Mix(linear.Key(item), linear.Key(n))%100) / 100 }
	groups := linear.Groups[int]{
		{Name: "narrow", Extract: func(v *linear.Vector, item int) { v.Measure(30*noise(item, 0) + 9*float32(item%2)) }},
		{Name: "wide", Extract: func(v *linear.Vector, item int) { v.Measure(noise(item, 1)+0.2*float32(item%2), noise(item, 2)) }},
	}
	collect := func(groups linear.Groups[int]) (train, test *linear.Set) {
		set := linear.NewSet(2)
		var v linear.Vector
		for item := range items {
			groups.Extract(&v, item)
			set.Add(&v, item, item%2)
		}
		return set.Subset(func(d int) bool { return d < trained }), set.Subset(func(d int) bool { return d >= trained })
	}
	plan := pipeline.Best(1).Plans[pipeline.ImplicitSenses]
	plan.Folds = 2
	together, _ := collect(groups)
	model := groups.With(linear.CrossFit(together, plan)[plan.Folds])
	narrowTrain, narrowTest := collect(groups[:1])
	wideTrain, wideTest := collect(groups[1:])
	guesses, _ := linear.Guess(plan, linear.Join(narrowTrain, wideTrain), linear.Join(narrowTest, wideTest))
	for item := trained; item < items; item++ {
		if want := kernel.ArgMax(model.Classify(nil, item)); guesses[item-trained] != want {
			t.Fatalf("item %d is in class %d, but the stage says %d", item, guesses[item-trained], want)
		}
	}
}
