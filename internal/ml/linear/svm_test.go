package linear_test

import (
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/pipeline"
	"github.com/hence/hence/internal/testenv"
)

// cell is a problem of the word-pairs study, with its files for LIBLINEAR.
type cell struct {
	name                string
	svm                 linear.SVM
	train, test         *linear.Set
	trainFile, testFile string
}

func gdtb(tb testing.TB, split string) (docs []*data.Document) {
	folder := testenv.Shared(tb, "data", "gdtb", split)
	dataset, err := conll.Open(folder)
	check(tb, err)
	path, err := dataset.NamedRelationsPath("")
	check(tb, err)
	for doc, err := range dataset.Annotated(path) {
		check(tb, err)
		docs = append(docs, doc)
	}
	return docs
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func gdtbCells(tb testing.TB) []cell {
	train := gdtb(tb, "train")
	p, err := pipeline.Prepare(slices.Concat(train, gdtb(tb, "dev")), pipeline.Options{Recipe: pipeline.Minimalist(0, 0)})
	check(tb, err)
	training, err := pipeline.NewTraining(p.Recipe, p.Examples[:len(train)], p.Given)
	check(tb, err)
	problem, err := training.Pose(pipeline.ImplicitSenses, []string{"word-pairs", "cluster-pairs", "vectors"}, p.Examples[len(train):])
	check(tb, err)
	newCell := func(name string, cutoff int, groups ...string) cell {
		var sets []*linear.Set
		for _, group := range groups {
			sets = append(sets, problem.Sets[group][0])
		}
		set, stem := linear.Join(sets...), filepath.Join(tb.TempDir(), name)
		c := cell{name: name, svm: linear.SVM{Cutoff: cutoff}, trainFile: stem + ".train", testFile: stem + ".eval"}
		c.train, c.test = set.Subset(func(d int) bool { return d < len(train) }), set.Subset(func(d int) bool { return d >= len(train) })
		check(tb, files.Write(c.trainFile, func(w io.Writer) error { return c.train.WriteLIBSVM(w, c.train, cutoff) }))
		check(tb, files.Write(c.testFile, func(w io.Writer) error { return c.test.WriteLIBSVM(w, c.train, cutoff) }))
		return c
	}
	return []cell{
		newCell("tokens", 0, "word-pairs"),
		newCell("tokens-cutoff-5", 5, "word-pairs"),
		newCell("clusters-vectors", 0, "cluster-pairs", "vectors"),
	}
}

func run(tb testing.TB, program string, args ...string) {
	tb.Helper()
	if output, err := exec.Command(testenv.Program(tb, program), args...).CombinedOutput(); err != nil {
		tb.Fatalf("%s: %v: %s", program, err, output)
	}
}

func TestSVMAgreesWithLIBLINEAR(t *testing.T) {
	testenv.Program(t, "liblinear-train")
	for _, c := range gdtbCells(t) {
		model, answers := c.trainFile+".model", c.testFile+".answers"
		run(t, "liblinear-train", "-q", "-B", "1", c.trainFile, model)
		run(t, "liblinear-predict", c.testFile, model, answers)
		text, err := files.ReadText(answers)
		check(t, err)
		var theirs []int
		for label := range strings.FieldsSeq(text) {
			class, err := strconv.Atoi(label)
			check(t, err)
			theirs = append(theirs, class-1)
		}
		// A study takes the plain weights, and a model the quantised ones.
		plain, _ := linear.Guess(linear.Plan{Learner: c.svm}, c.train, c.test)
		quantised, _ := linear.Guess(linear.Plan{Learner: struct{ linear.Learner }{c.svm}}, c.train, c.test)
		for name, ours := range map[string][]int{"plain": plain, "quantised": quantised} {
			var lead, same float64
			for i := range ours {
				gold := c.test.Gold(i)
				lead += float64(linear.Flag(slices.Contains(gold, ours[i]))) - float64(linear.Flag(slices.Contains(gold, theirs[i])))
				same += float64(linear.Flag(ours[i] == theirs[i]))
			}
			lead, same = 100*lead/float64(len(ours)), 100*same/float64(len(ours))
			t.Logf("%s, %s: accuracy %+.2f points from LIBLINEAR's, %.1f%% of the answers the same", c.name, name, lead, same)
			if !(math.Abs(lead) <= 1 && same >= 90) {
				t.Errorf("%s, %s: too far from LIBLINEAR", c.name, name)
			}
		}
	}
}

// BenchmarkSVM times training beside liblinear-train; run it with -cpu 1. That
// program also reads and writes files, which "liblinear-one-pass" shows by stopping it early.
func BenchmarkSVM(b *testing.B) {
	for _, c := range gdtbCells(b) {
		for _, side := range []struct {
			name  string
			train func(*testing.B)
		}{
			{"weights", func(*testing.B) { linear.Guess(linear.Plan{Learner: c.svm}, c.train, c.test) }},
			{"model", func(*testing.B) { c.svm.Fit(c.train) }},
			{"liblinear", func(b *testing.B) { run(b, "liblinear-train", "-q", "-B", "1", c.trainFile, os.DevNull) }},
			{"liblinear-one-pass", func(b *testing.B) { run(b, "liblinear-train", "-q", "-B", "1", "-e", "1e9", c.trainFile, os.DevNull) }},
		} {
			b.Run(c.name+"/"+side.name, func(b *testing.B) {
				for b.Loop() {
					side.train(b)
				}
			})
		}
	}
}

func TestSVMSeparatesClassesBySparseAndDenseFeatures(t *testing.T) {
	// Class 0 has a word of its own. Only the sign of a number tells the other two apart.
	extract := func(v *linear.Vector, item int) {
		v.Add("word", linear.Flag(item%3 == 0))
		v.Add("noise", linear.Key(item))
		v.Measure([]float32{0, -1, 1}[item%3])
	}
	groups, set := linear.Groups[int]{{Name: "all", Extract: extract}}, linear.NewSet(3)
	var v linear.Vector
	for item := range 60 {
		groups.Extract(&v, item)
		set.Add(&v, item, item%3)
	}
	for cutoff, features := range []int{2 + 60 + 1, 2 + 1} {
		model := linear.Model[int]{Groups: groups, Net: linear.SVM{Cutoff: cutoff}.Fit(set)}
		if got := model.Net.Features(); got != features {
			t.Errorf("cutoff %d: %d features, want %d", cutoff, got, features)
		}
		for item := 60; item < 66; item++ {
			if got := kernel.ArgMax(model.Classify(nil, item)); got != item%3 {
				t.Errorf("cutoff %d: item %d is in class %d", cutoff, item, got)
			}
		}
	}
}
