package kernel

import "math"

// Adam holds the settings of one step of the Adam optimiser.
type Adam struct {
	LearningRate float32 // with any bias correction applied
	Beta1, Beta2 float32
	Epsilon      float32
	Keep         float32 // what weight decay leaves of a weight
}

// tinyGradient keeps the means of an idle weight from decaying into denormal numbers, which are slow.
const tinyGradient = 1e-15

// Step updates the weights, and the running mean and mean square of their gradient.
func (a *Adam) Step(weights, gradient, mean, square []float32) {
	if n := len(weights); useAVX2 {
		adamSIMD(first(weights, n), first(gradient, n), first(mean, n), first(square, n), n,
			a.LearningRate, a.Beta1, a.Beta2, a.Epsilon, a.Keep, tinyGradient)
		return
	}
	for i := range weights {
		g := gradient[i] + tinyGradient
		mean[i] = (mean[i]-g)*a.Beta1 + g
		square[i] = (square[i]-g*g)*a.Beta2 + g*g
		spread := float32(math.Sqrt(float64(square[i]))) + a.Epsilon
		weights[i] = weights[i]*a.Keep - a.LearningRate*(mean[i]/spread)
	}
}
