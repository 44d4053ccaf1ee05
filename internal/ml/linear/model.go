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

// With returns the model of a net that was trained on the groups.
func (groups Groups[T]) With(net *Net) Model[T] { return Model[T]{groups, net} }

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
	r.Require(net.classes == classes)
	if r.Err() != nil {
		return Model[T]{}, r.Err()
	}
	groups, err := known.Select(names)
	return Model[T]{groups, net}, err
}

// Learner fits a net to examples.
type Learner interface {
	// Tuned returns the learner with the settings that held-out documents of a set favour.
	Tuned(set *Set) Learner

	Fit(set *Set) *Net

	// Guess learns as Fit does from one subset of a set. It returns the likeliest outcome
	// of each example of another, and the number of features that have weights.
	Guess(train, test *Set) (outcomes []int, features int)
}

// Plan says how one stage is trained.
type Plan struct {
	Groups  []string
	Learner Learner
	Folds   int // of cross-validation by document; 0 for none

	// If the documents numbered from FirstModelLabelled on were labelled by a model, Teaching
	// takes the place of Learner. Their examples must come last in a set, and are never held out.
	FirstModelLabelled int // 0 for none
	Teaching           Teaching
}

// HoldsOut reports whether a fold's net must not see a document. The net numbered Folds sees all.
func (p Plan) HoldsOut(fold, document int) bool {
	modelLabelled := p.FirstModelLabelled > 0 && document >= p.FirstModelLabelled
	return fold < p.Folds && document%p.Folds == fold && !modelLabelled
}

// fitter does the work that all folds share, and returns what fits the net of one.
func (p Plan) fitter(set *Set) func(fold int) *Net {
	seenBy := func(fold int) func(int) bool {
		return func(document int) bool { return !p.HoldsOut(fold, document) }
	}
	if p.FirstModelLabelled > 0 {
		if p.Folds > 0 {
			p.Teaching = p.Teaching.tuned(set.annotated(p.FirstModelLabelled))
		}
		pupil := p.Teaching.teach(set, p.FirstModelLabelled)
		return func(fold int) *Net { return pupil.fit(seenBy(fold)) }
	}
	learner := p.learnerFor(set)
	return func(fold int) *Net {
		if fold == p.Folds {
			return learner.Fit(set)
		}
		return learner.Fit(set.Subset(seenBy(fold)))
	}
}

// learnerFor tunes the learner, if there are documents enough to hold some out.
func (p Plan) learnerFor(set *Set) Learner {
	if p.Folds == 0 {
		return p.Learner
	}
	return p.Learner.Tuned(set)
}

// Guess is Learner.Guess for the last net of CrossFit.
func Guess(plan Plan, train, test *Set) (outcomes []int, features int) {
	return plan.learnerFor(train).Guess(train, test)
}

// CrossFit fits a net to all folds but one, for each fold, and last to the whole
// set. What the held-out folds show sets the temperature of all the nets.
func CrossFit(set *Set, plan Plan) []*Net {
	fit := plan.fitter(set)
	nets := make([]*Net, plan.Folds+1)
	heldOut := make([][]outcome, len(nets))
	parallel.For(len(nets), func(job int) {
		fold := plan.Folds - job // the longest job first
		nets[fold] = fit(fold)
		for _, e := range set.examples {
			if plan.HoldsOut(fold, e.document) {
				heldOut[fold] = append(heldOut[fold], outcome{set.scores(nets[fold], e), e.gold})
			}
		}
	})
	invTemperature := calibrate(slices.Concat(heldOut...))
	if plan.FirstModelLabelled > 0 {
		// The labelling model may have learned from the held-out documents, which then flatter the nets.
		invTemperature = min(invTemperature, 1)
	}
	for _, net := range nets {
		net.invTemperature = invTemperature
	}
	return nets
}

type outcome struct {
	scores []float32
	gold   []int
}

// calibrate finds the inverse temperature that makes the right outcomes likeliest.
func calibrate(outcomes []outcome) float32 {
	const enough, most = 100, 20000
	if len(outcomes) < enough {
		return 1
	}
	stride := 1 + len(outcomes)/most
	low, high := math.Log(0.1), math.Log(10)
	for range 12 {
		a, b := low+(high-low)/3, high-(high-low)/3
		if logLoss(outcomes, stride, math.Exp(a)) < logLoss(outcomes, stride, math.Exp(b)) {
			high = b
		} else {
			low = a
		}
	}
	return float32(math.Exp((low + high) / 2))
}

func logLoss(outcomes []outcome, stride int, invTemperature float64) (loss float64) {
	var p []float32
	for i := 0; i < len(outcomes); i += stride {
		p = append(p[:0], outcomes[i].scores...)
		softmax(p, float32(invTemperature))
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
