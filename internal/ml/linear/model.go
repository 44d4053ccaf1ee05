package linear

import (
	"math"
	"slices"

	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/parallel"
)

// Model is a net with the feature groups that it was trained on. The zero
// Model, which has no net, can be written and read like any other.
type Model[T any] struct {
	Groups Groups[T]
	Net    *Net
}

// AppendScores appends the item's score for each class.
func (m Model[T]) AppendScores(scores []float32, item T) []float32 {
	s := scratchPool.Get().(*scratch)
	defer scratchPool.Put(s)
	m.Groups.Extract(&s.vector, item)
	return m.Net.appendScores(scores, s)
}

// Classify returns the probability of each class, in the space of buffer.
func (m Model[T]) Classify(buffer []float32, item T) []float32 {
	scores := m.AppendScores(buffer[:0], item)
	m.Net.Normalize(scores)
	return scores
}

// Write adds the model to a part.
func (m Model[T]) Write(w *blob.Writer) {
	blob.PutStrings(w, m.Groups.Names())
	if len(m.Groups) > 0 {
		m.Net.write(w)
	}
}

// Read reads what Write wrote: a model of so many classes, whose groups must be among the known ones.
func Read[T any](r *blob.Reader, known Groups[T], classes int) (Model[T], error) {
	names := blob.GetStrings[string](r)
	if len(names) == 0 {
		return Model[T]{}, r.Err()
	}
	net := readNet(r)
	if r.Require(net.classes == classes); r.Err() != nil {
		return Model[T]{}, r.Err()
	}
	groups, err := known.Select(names)
	return Model[T]{groups, net}, err
}

// Learner fits a net to examples.
type Learner interface {
	Fit(set *Set) *Net
}

// Plan says how one stage is trained.
type Plan struct {
	Groups  []string
	Learner Learner
	Folds   int // of cross-validation by document; 0 for none
}

// CrossFit fits a net to all folds but one, for each fold, and last to the whole
// set. Document d is in fold d % folds. What the held-out folds show calibrates
// the probabilities of all the nets, and build makes each into a stage.
func CrossFit[Stage any](set *Set, plan Plan, build func(*Net) Stage) []Stage {
	if descent, ok := plan.Learner.(Descent); ok && plan.Folds > 0 {
		plan.Learner = descent.adapt(set)
	}
	nets := make([]*Net, plan.Folds+1)
	heldOut := make([][]outcome, plan.Folds)
	parallel.For(len(nets), func(job int) {
		fold := plan.Folds - job // the longest job first
		if fold == plan.Folds {
			nets[fold] = plan.Learner.Fit(set)
			return
		}
		nets[fold] = plan.Learner.Fit(set.Subset(func(d int) bool { return d%plan.Folds != fold }))
		for _, e := range set.examples {
			if e.document%plan.Folds == fold {
				heldOut[fold] = append(heldOut[fold], outcome{set.scores(nets[fold], e), e.gold})
			}
		}
	})
	sharpness := calibrate(slices.Concat(heldOut...))
	stages := make([]Stage, len(nets))
	for i, net := range nets {
		net.sharpness = sharpness
		stages[i] = build(net)
	}
	return stages
}

type outcome struct {
	scores []float32
	gold   []int
}

// calibrate finds the factor on scores that makes the right outcomes likeliest.
func calibrate(outcomes []outcome) float32 {
	const enough, most = 100, 20000
	if len(outcomes) < enough {
		return 1
	}
	low, high := math.Log(0.1), math.Log(10)
	for range 12 {
		a, b := low+(high-low)/3, high-(high-low)/3
		if logLoss(outcomes, 1+len(outcomes)/most, math.Exp(a)) < logLoss(outcomes, 1+len(outcomes)/most, math.Exp(b)) {
			high = b
		} else {
			low = a
		}
	}
	return float32(math.Exp((low + high) / 2))
}

func logLoss(outcomes []outcome, stride int, sharpness float64) (loss float64) {
	var p []float32
	for i := 0; i < len(outcomes); i += stride {
		p = append(p[:0], outcomes[i].scores...)
		softmax(p, float32(sharpness))
		loss -= math.Log(float64(mass(p, outcomes[i].gold)))
	}
	return loss
}

// mass returns the probability of the right outcomes together, never quite 0.
func mass(probabilities []float32, gold []int) float32 {
	total := float32(1e-9)
	for _, outcome := range gold {
		total += probabilities[outcome]
	}
	return total
}
