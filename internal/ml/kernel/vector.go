package kernel

import "math"

// Add adds x to dst.
func Add(dst, x []float32) { Axpy(dst, x, 1) }

// Axpy adds scale times x to dst.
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

// MaxSum returns the greatest a[i]+b[i] over a, passing over NaN, or -Inf if there is none.
func MaxSum(a, b []float32) float32 {
	b = b[:len(a):len(b)]
	if useAVX2 && len(a) > 0 {
		return maxSumSIMD(&a[0], &b[0], len(a))
	}
	greatest := float32(math.Inf(-1))
	for i := range a {
		if sum := a[i] + b[i]; sum > greatest {
			greatest = sum
		}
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
