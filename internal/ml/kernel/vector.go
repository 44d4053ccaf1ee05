package kernel

import "math"

// Add adds x to dst.
func Add(dst, x []float32) { Axpy(dst, x, 1) }

// Axpy adds scale times x to dst. It gives the same bits on every processor.
func Axpy(dst, x []float32, scale float32) {
	if n := len(dst); useAVX2 {
		axpySIMD(first(dst, n), first(x, n), n, scale)
		return
	}
	for i := range dst {
		dst[i] += float32(scale * x[i]) // the conversion forbids a fused multiply-add
	}
}

// ScaleShift sets dst to scale times x, plus shift.
func ScaleShift(dst, x []float32, scale, shift float32) {
	if n := len(dst); useAVX2 {
		scaleShiftSIMD(first(dst, n), first(x, n), n, scale, shift)
		return
	}
	for i := range dst {
		dst[i] = scale*x[i] + shift
	}
}

// MulAdd sets dst[i] to a[i]*b[i] + c[i].
func MulAdd(dst, a, b, c []float32) {
	if n := len(dst); useAVX2 {
		mulAddSIMD(first(dst, n), first(a, n), first(b, n), first(c, n), n)
		return
	}
	for i := range dst {
		dst[i] = a[i]*b[i] + c[i]
	}
}

// Mul sets dst[i] to a[i]*b[i].
func Mul(dst, a, b []float32) { MulAdd(dst, a, b, zeros(len(dst))) }

var someZeros [1 << 13]float32

// zeros returns n zeros, which must not be changed.
func zeros(n int) []float32 {
	if n > len(someZeros) {
		return make([]float32, n)
	}
	return someZeros[:n]
}

// Sum returns the sum of x.
func Sum(x []float32) (sum float32) {
	if n := len(x); useAVX2 {
		return sumSIMD(first(x, n), n)
	}
	for _, value := range x {
		sum += value
	}
	return sum
}

// Dot returns the sum of a[i]*b[i] over a.
func Dot(a, b []float32) (sum float32) {
	if n := len(a); useAVX2 {
		return dotSIMD(first(a, n), first(b, n), n)
	}
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// Max returns the greatest element of x, or -Inf if there is none.
func Max(x []float32) float32 { return maskedMax(x, math.MaxUint32) }

// MaxAbs returns the greatest magnitude in x, or -Inf if there is none.
func MaxAbs(x []float32) float32 { return maskedMax(x, math.MaxInt32) }

func maskedMax(x []float32, mask uint32) float32 {
	if n := len(x); useAVX2 {
		return maxSIMD(first(x, n), n, mask)
	}
	greatest := float32(math.Inf(-1))
	for _, value := range x {
		greatest = max(greatest, math.Float32frombits(math.Float32bits(value)&mask))
	}
	return greatest
}

// ArgMax returns the position of the first greatest element of x, which must not be empty.
func ArgMax(x []float32) int {
	best, greatest := 0, x[0]
	for i, value := range x {
		if value > greatest {
			best, greatest = i, value
		}
	}
	return best
}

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
