// Package vec holds the vector kernels of the models, in AVX2 assembly and in
// portable Go, which the build tag purego selects anywhere. On arm64 the
// costliest, Affine, uses NEON.
//
// All give the same bits, so a model's output does not depend on the machine:
// sums are taken in the same order, and no product is fused with a sum (that is
// what the float32 conversions are for). The one exception is MulAdd, which is
// for training. Operands that are too short cause a panic.
package vec

import "math"

const (
	width = 8  // float32 values in a register
	lanes = 16 // partial sums of a dot product; columns in a tile of a matrix product
)

// accelerated returns how many of n elements the assembly takes, in blocks of the given size.
func accelerated(n, block int) int {
	if !useAVX2 {
		return 0
	}
	return n &^ (block - 1)
}

// Dot returns the sum of a[i]*b[i] over a.
func Dot(a, b []float32) float32 {
	var sum [1]float32
	MatVec(sum[:], b, a)
	return sum[0]
}

// MatVec sets dst[i] to the dot product of x and row i of m, whose rows are as long as x.
func MatVec(dst, m, x []float32) {
	Matrix{Data: m, Rows: len(dst), Cols: len(x), Stride: len(x)}.MulVec(dst, x)
}

// VecMat adds x[i] times row i of m to dst, for each i. The rows are as long as dst.
func VecMat(dst, x, m []float32) {
	for i, scale := range x {
		if scale != 0 {
			Axpy(dst, m[i*len(dst):], scale)
		}
	}
}

// Add adds x to dst.
func Add(dst, x []float32) { Axpy(dst, x, 1) }

// Axpy adds scale times x to dst.
func Axpy(dst, x []float32, scale float32) {
	x = x[:len(dst):len(x)]
	done := accelerated(len(dst), width)
	if done > 0 {
		axpyAVX2(&dst[0], &x[0], done, scale)
	}
	for i := done; i < len(dst); i++ {
		dst[i] += float32(scale * x[i])
	}
}

// AxpyInt8 adds scale times a quantised row to dst.
func AxpyInt8(dst []float32, row []int8, scale float32) {
	row = row[:len(dst):len(row)]
	done := accelerated(len(dst), width)
	if done > 0 {
		axpyInt8AVX2(&dst[0], &row[0], done, scale)
	}
	for i := done; i < len(dst); i++ {
		dst[i] += float32(scale * float32(row[i]))
	}
}

// Mul multiplies dst by x, element by element.
func Mul(dst, x []float32) {
	x = x[:len(dst):len(x)]
	done := accelerated(len(dst), width)
	if done > 0 {
		mulAVX2(&dst[0], &x[0], done)
	}
	for i := done; i < len(dst); i++ {
		dst[i] *= x[i]
	}
}

// ReLU sets to zero whatever is not positive.
func ReLU(x []float32) { KeepPositive(x, x) }

// KeepPositive sets dst to zero wherever x is not positive: the gradient of ReLU.
func KeepPositive(dst, x []float32) {
	x = x[:len(dst):len(x)]
	done := accelerated(len(dst), width)
	if done > 0 {
		keepPositiveAVX2(&dst[0], &x[0], done)
	}
	for i := done; i < len(dst); i++ {
		if !(x[i] > 0) {
			dst[i] = 0
		}
	}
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

// MaxSum returns the greatest a[i]+b[i] over a, passing over NaN, or -Inf if there is none.
func MaxSum(a, b []float32) float32 {
	b = b[:len(a):len(b)]
	if useAVX2 && len(a) > 0 {
		return maxSumAVX2(&a[0], &b[0], len(a))
	}
	greatest := float32(math.Inf(-1))
	for i := range a {
		if sum := a[i] + b[i]; sum > greatest {
			greatest = sum
		}
	}
	return greatest
}
