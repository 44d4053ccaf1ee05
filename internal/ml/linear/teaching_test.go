package linear

import (
	"math"
	"testing"
)

var cueGroups = Groups[Key]{{"cue", func(v *Vector, cue Key) { v.Add("cue", cue) }}}

// taughtToy returns the nets of two folds and the final one. Documents 0 and 1 are annotated, and
// each has a cue of its own. The model disputes cues 0 and 2.
func taughtToy(hidden int) []*Net {
	set := NewSet(2)
	add := func(document int, cue Key, class int, chances []float32) {
		var v Vector
		cueGroups.Extract(&v, cue)
		for range 30 {
			set.Add(&v, document, class)
			set.SetChances(chances)
		}
	}
	add(0, 0, 1, nil)
	add(1, 1, 0, nil)
	add(1, 2, 0, nil)
	add(2, 0, 0, []float32{0.6, 0.4})
	add(2, 2, 1, nil)
	descent := Descent{Hidden: hidden, Epochs: 5, LearningRate: 0.2, Damping: 5}
	return CrossFit(set, Plan{Folds: 2, FirstModelLabelled: 2, Teaching: Teaching{descent, 2, 0.2}})
}

func TestTeaching(t *testing.T) {
	for _, hidden := range []int{0, 8} {
		nets := taughtToy(hidden)
		chance := func(fold int, cue Key) float32 { return cueGroups.With(nets[fold]).Classify(nil, cue)[1] }
		if p := chance(2, 2); p > 0.3 {
			t.Errorf("%d hidden: the model's label has %v against the annotated one", hidden, p)
		}
		if held, seen := chance(0, 0), chance(2, 0); held > 0.5 || seen < 0.7 {
			t.Errorf("%d hidden: a document's class has %v where it is held out, and %v where it is seen", hidden, held, seen)
		}
	}
}

func TestDescentAimsAtChances(t *testing.T) {
	set := NewSet(2)
	var v Vector
	cueGroups.Extract(&v, 0)
	for range 100 {
		set.Add(&v, 0, 1)
		set.SetChances([]float32{0.3, 0.7})
	}
	net := Descent{Epochs: 5, LearningRate: 0.2, Damping: 5}.Fit(set)
	if p := cueGroups.With(net).Classify(nil, 0)[1]; math.Abs(float64(p)-0.7) > 0.02 {
		t.Errorf("got %v, want 0.7", p)
	}
}
