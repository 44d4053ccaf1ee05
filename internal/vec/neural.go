package vec

import "math"

// tanh is a Padé approximant, within 0.001 of the real function.
func tanh(x float32) float32 {
	x = clamp(x, 3.6)
	square := float32(x * x)
	return x * (float32((square+105)*square) + 945) / (float32((float32(square*15)+420)*square) + 945)
}

func sigmoid(x float32) float32 { return float32(tanh(x*0.5)*0.5) + 0.5 }

// Cell is one step of an LSTM whose input gate is one minus its forget gate.
// gates holds the forget gates, the candidates and the output gates, each as
// long as out, and is left holding their activations. The memory goes from
// before to after, which may be the same slice.
func Cell(out, after, before, gates []float32) {
	n := len(out)
	require(len(after) == n && len(before) == n && len(gates) == 3*n)
	done := accelerated(n, width)
	if done > 0 {
		cellAVX2(&out[0], &after[0], &before[0], &gates[0], done, n)
	}
	for i := done; i < n; i++ {
		forget, candidate, output := sigmoid(gates[i]), tanh(gates[n+i]), sigmoid(gates[2*n+i])
		gates[i], gates[n+i], gates[2*n+i] = forget, candidate, output
		after[i] = float32((before[i]-candidate)*forget) + candidate
		out[i] = after[i] * output
	}
}

// Adam holds the settings of one step of the Adam optimiser.
type Adam struct {
	Rate         float32 // with any bias correction applied
	Beta1, Beta2 float32
	Epsilon      float32
	Keep         float32 // what weight decay leaves of a weight
}

// Step updates the weights and the running mean and mean square of their gradient, which it clears.
func (a *Adam) Step(weights, gradient, mean, square []float32) {
	n := len(weights)
	require(len(gradient) == n && len(mean) == n && len(square) == n)
	done := accelerated(n, width)
	if done > 0 {
		adamAVX2(&weights[0], &gradient[0], &mean[0], &square[0], done, a)
	}
	for i := done; i < n; i++ {
		g := gradient[i] + tinyGradient
		mean[i] = float32((mean[i]-g)*a.Beta1) + g
		square[i] = float32((square[i]-float32(g*g))*a.Beta2) + float32(g*g)
		weights[i] = float32(weights[i]*a.Keep) - mean[i]*a.Rate/(float32(math.Sqrt(float64(square[i])))+a.Epsilon)
	}
	clear(gradient)
}

// tinyGradient keeps the means of an idle weight from decaying into denormal numbers, which are slow.
const tinyGradient = 1e-15
