package nn

import (
	"math"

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

// Schedule is the learning rate's course: it rises to its peak, stays, and falls to zero at the last step.
type Schedule struct {
	Steps           int
	WarmUp, Falling float64 // shares of the steps
}

// At returns the share of the peak at a step, counted from 0.
func (s Schedule) At(step int) float64 {
	rising := float64(step+1) / max(1, s.WarmUp*float64(s.Steps))
	falling := float64(s.Steps-step) / max(1, s.Falling*float64(s.Steps))
	return min(rising, 1, falling)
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

// Done returns the number of steps taken.
func (a *AdamW) Done() int { return a.step }

// Step applies the sum of some gradients, taken in order, and clears them.
func (a *AdamW) Step(gradients ...*Gradients) {
	const beta1, beta2, epsilon = 0.9, 0.98, 1e-8
	squares := make([]float32, len(a.states))
	parallel.For(len(a.states), func(i int) {
		sum := gradients[0].Of(a.states[i].Parameter).Data
		for _, other := range gradients[1:] {
			part := other.Of(a.states[i].Parameter).Data
			kernel.Add(sum, part)
			clear(part)
		}
		squares[i] = kernel.Dot(sum, sum)
	})
	shrink := float32(a.Clip / max(a.Clip, math.Sqrt(float64(kernel.Sum(squares)))))
	share := a.At(a.step)
	a.step++
	correction := math.Sqrt(1-math.Pow(beta2, float64(a.step))) / (1 - math.Pow(beta1, float64(a.step)))
	parallel.For(len(a.states), func(i int) {
		s := &a.states[i]
		rate, gradient := share*s.group.LearningRate, gradients[0].Of(s.Parameter).Data
		adam := kernel.Adam{
			LearningRate: float32(rate * correction), Beta1: beta1, Beta2: beta2, Epsilon: epsilon,
			Keep: float32(1 - rate*s.group.WeightDecay),
		}
		kernel.ScaleShift(gradient, gradient, shrink, 0)
		adam.Step(s.Data, gradient, s.mean, s.square)
		clear(gradient)
	})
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
	r.Require(a.step <= a.Steps)
	for _, s := range a.states {
		for _, values := range [][]float32{s.Data, s.mean, s.square} {
			stored := blob.Get[float32](r)
			r.Require(len(stored) == len(values))
			copy(values, stored)
		}
	}
}
