package linear

import (
	"bytes"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/hence/hence/internal/blob"
)

// toy has a cue that gives its class 4 times in 5, a number that tells nothing
// but lies far from 0, and many words that are noise.
type toy struct {
	cue   Key
	noise []Key
	level float32
}

var toyGroups = Groups[toy]{
	{"cue", func(v *Vector, x toy) { v.Add("cue", x.cue) }},
	{"noise", func(v *Vector, x toy) { v.AddEach("word", 0, x.noise) }},
	{"level", func(v *Vector, x toy) { v.Measure(x.level) }},
}

func toySet() *Set {
	random := rand.New(rand.NewPCG(1, 1))
	set := NewSet(3)
	var v Vector
	for i := range 3000 {
		x := toy{cue: random.Uint64N(3), level: 50 + random.Float32()}
		for range 20 {
			x.noise = append(x.noise, random.Uint64N(2000))
		}
		class := int(x.cue)
		if random.IntN(5) == 0 {
			class = (class + 1) % 3
		}
		toyGroups.Extract(&v, x)
		set.Add(&v, i/50, class)
	}
	return set
}

var toyLearner = Descent{Epochs: 5, LearningRate: 0.1, Damping: 5, Dropout: 0.2, MinDocuments: 2}

func fitToy() Model[toy] {
	return toyGroups.With(CrossFit(toySet(), Plan{Learner: toyLearner, Folds: 3})[3])
}

func TestDescentGivesCalibratedProbabilities(t *testing.T) {
	model := fitToy()
	for cue := range Key(3) {
		if p := model.Classify(nil, toy{cue: cue, level: 50.5}); math.Abs(float64(p[cue])-0.8) > 0.08 {
			t.Errorf("cue %d gives %v, want 0.8 for its class", cue, p)
		}
	}
}

func TestAdaptSlowsATemplateOfNoise(t *testing.T) {
	var v Vector
	toyGroups.Extract(&v, toy{noise: []Key{1}})
	adapted := toyLearner.Tuned(toySet()).(Descent)
	if cue, noise := adapted.rateFactor(v.Sparse[0]), adapted.rateFactor(v.Sparse[1]); cue < 4*noise {
		t.Errorf("the cue has the rate factor %v and the noise %v", cue, noise)
	}
}

func TestRankerPrefersTheRightCandidate(t *testing.T) {
	groups := Groups[int]{{"parity", func(v *Vector, n int) { v.Add("odd", Key(n%2)) }}}
	set := NewSet(1)
	var v Vector
	for i := range 200 {
		for n := range 3 {
			groups.Extract(&v, n)
			set.Candidate(&v)
		}
		set.Close(i, 1)
	}
	model := Model[int]{groups, toyLearner.Fit(set)}
	scores := model.AppendScores(model.AppendScores(nil, 4), 7)
	if model.Net.Normalize(scores); scores[1] < 0.9 {
		t.Errorf("got %v, want the odd candidate", scores)
	}
}

func written(m Model[toy]) []byte {
	var w blob.Writer
	m.Write(&w)
	return w.Bytes()
}

func TestModelSurvivesWritingAndAnyThreadCount(t *testing.T) {
	model := fitToy()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	part := written(model)
	if !bytes.Equal(part, written(fitToy())) {
		t.Error("one thread trains another model")
	}
	read, err := Read(blob.NewReader(part), toyGroups, 3)
	if err != nil {
		t.Fatal(err)
	}
	x := toy{cue: 1, noise: []Key{5, 6}, level: 50}
	if got, want := read.Classify(nil, x), model.Classify(nil, x); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if _, err := Read(blob.NewReader(part[:len(part)-16]), toyGroups, 3); err == nil {
		t.Error("a part that is cut short was read")
	}
}

func TestGuessCountsFeaturesBeforePruning(t *testing.T) {
	learner, set := toyLearner, toySet()
	learner.MaxFeatures = 100
	if _, features := learner.Guess(set, set); features != 3+2000+1 {
		t.Errorf("got %d features", features)
	}
}
