package kernel

import "math"

// ReLU sets to zero whatever is not positive.
func ReLU(x []float32) { KeepPositive(x, x) }

// KeepPositive sets dst to zero wherever x is not positive: the gradient of ReLU.
func KeepPositive(dst, x []float32) {
	if n := len(dst); useAVX2 {
		keepPositiveSIMD(first(dst, n), first(x, n), n)
		return
	}
	for i := range dst {
		if !(x[i] > 0) {
			dst[i] = 0
		}
	}
}

// GELU sets dst to x times the normal distribution function of x.
func GELU(dst, x []float32) {
	if n := len(dst); useAVX2 {
		geluSIMD(first(dst, n), first(x, n), n)
		return
	}
	for i := range dst {
		dst[i] = x[i] * normalBelow(x[i])
	}
}

// GELUBackward adds to dx the gradient of GELU's input x, given that of its output.
func GELUBackward(dx, dy, x []float32) {
	if n := len(dx); useAVX2 {
		geluBackwardSIMD(first(dx, n), first(dy, n), first(x, n), n)
		return
	}
	for i := range dx {
		density := float32(math.Exp(float64(-x[i]*x[i]/2)) / (math.Sqrt2 * math.SqrtPi))
		dx[i] += dy[i] * (normalBelow(x[i]) + x[i]*density)
	}
}

func normalBelow(x float32) float32 { return float32(1+math.Erf(float64(x)/math.Sqrt2)) / 2 }

// Softmax replaces scores by the softmax of scale times them, where scale is positive.
// No probability is below 2^-40 of the greatest.
func Softmax(scores []float32, scale float32) {
	sum := expSum(scores, Max(scores), scale)
	ScaleShift(scores, scores, 1/sum, 0)
}

func expSum(x []float32, greatest, scale float32) (sum float32) {
	if n := len(x); useAVX2 {
		return expSumSIMD(first(x, n), n, greatest, scale)
	}
	const least = -40 * math.Ln2 // later products stay clear of denormal numbers, which are slow
	for i := range x {
		x[i] = float32(math.Exp(float64(max(scale*(x[i]-greatest), least))))
		sum += x[i]
	}
	return sum
}
