package nn

import (
	"math"
	"slices"

	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/parallel"
)

// Group is parameters with one learning rate.
type Group struct {
	*Parameters
	LearningRate float64 // at its peak
	WeightDecay  float64
}

// Schedule is the learning rate's course: it rises to its peak, stays, and falls to zero at the end.
type Schedule struct{ WarmUp, Falling float64 } // shares of the training

// At returns the share of the peak, where progress runs from 0 to 1.
func (s Schedule) At(progress float64) float64 {
	return min(progress/s.WarmUp, 1, (1-progress)/s.Falling)
}

// AdamW is Adam with decoupled weight decay, and with the gradient's norm clipped.
type AdamW struct {
	Schedule
	Clip float64 // the greatest norm

	step   int
	states []adamState
}

type adamState struct {
	*Parameter
	group        *Group
	mean, square []float32
}

// NewAdamW returns an optimiser before its first step.
func NewAdamW(schedule Schedule, clip float64, groups ...Group) *AdamW {
	a := &AdamW{Schedule: schedule, Clip: clip}
	for _, group := range groups {
		for _, p := range group.All {
			a.states = append(a.states, adamState{p, &group, make([]float32, len(p.Data)), make([]float32, len(p.Data))})
		}
	}
	return a
}

// NewGradients returns gradients of zero for the optimiser's parameters.
func (a *AdamW) NewGradients() *Gradients {
	var sets []*Parameters
	for _, s := range a.states {
		sets = append(sets, s.set)
	}
	return NewGradients(slices.Compact(sets)...)
}

// Done returns the number of steps taken.
func (a *AdamW) Done() int { return a.step }

// Step applies the sum of some gradients, taken in order, and clears them. progress is that of the Schedule.
func (a *AdamW) Step(progress float64, gradients ...*Gradients) {
	const beta1, beta2, epsilon = 0.9, 0.98, 1e-8
	changed, squares := make([][]stretch, len(a.states)), make([]float32, len(a.states))
	parallel.For(len(a.states), func(i int) {
		changed[i] = a.states[i].changed(gradients)
		squares[i] = a.states[i].sum(gradients, changed[i])
	})
	shrink := float32(min(1, a.Clip/math.Sqrt(float64(kernel.Sum(squares)))))
	a.step++
	correction := math.Sqrt(1-math.Pow(beta2, float64(a.step))) / (1 - math.Pow(beta1, float64(a.step)))
	parallel.For(len(a.states), func(i int) {
		s := &a.states[i]
		rate, sum := a.At(progress)*s.group.LearningRate, gradients[0].Of(s.Parameter).Data
		adam := kernel.Adam{
			LearningRate: float32(rate * correction), Beta1: beta1, Beta2: beta2, Epsilon: epsilon,
			Keep: float32(1 - rate*s.group.WeightDecay),
		}
		for _, part := range changed[i] {
			gradient := part.of(sum)
			kernel.ScaleShift(gradient, gradient, shrink, 0)
			adam.Step(part.of(s.Data), gradient, part.of(s.mean), part.of(s.square))
			clear(gradient)
		}
	})
	for _, g := range gradients {
		clear(g.usedRows)
	}
}

// stretch is some of a parameter's values.
type stretch struct{ from, to int }

func (s stretch) of(values []float32) []float32 { return values[s.from:s.to] }

// changed returns the values that have a gradient.
func (s *adamState) changed(gradients []*Gradients) (stretches []stretch) {
	if !s.Sparse {
		return []stretch{{0, len(s.Data)}}
	}
	var rows []int
	for _, g := range gradients {
		rows = append(rows, g.usedRows[s.Parameter]...)
	}
	slices.Sort(rows)
	for _, row := range slices.Compact(rows) {
		stretches = append(stretches, stretch{row * s.Cols, (row + 1) * s.Cols})
	}
	return stretches
}

// sum moves all the gradients into the first, and returns its squared norm.
func (s *adamState) sum(gradients []*Gradients, stretches []stretch) (squares float32) {
	whole := gradients[0].Of(s.Parameter).Data
	for _, part := range stretches {
		sum := part.of(whole)
		for _, other := range gradients[1:] {
			addend := part.of(other.Of(s.Parameter).Data)
			kernel.Add(sum, addend)
			clear(addend)
		}
		squares += kernel.Dot(sum, sum)
	}
	return squares
}

// Write stores the parameters and the optimiser's state exactly, as a checkpoint.
func (a *AdamW) Write(w *blob.Writer) {
	w.Int(a.step)
	for _, s := range a.states {
		blob.Put(w, s.Data)
		blob.Put(w, s.mean)
		blob.Put(w, s.square)
	}
}

// Resume restores what Write stored, from an optimiser with the same parameters.
func (a *AdamW) Resume(r *blob.Reader) {
	a.step = r.Int()
	for _, s := range a.states {
		for _, values := range [][]float32{s.Data, s.mean, s.square} {
			stored := blob.Get[float32](r)
			r.Require(len(stored) == len(values))
			copy(values, stored)
		}
	}
}
