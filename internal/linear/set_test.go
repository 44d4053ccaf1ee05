package linear_test

import (
	"strings"
	"testing"

	"github.com/hence/hence/internal/linear"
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
