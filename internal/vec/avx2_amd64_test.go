//go:build !purego

package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// everyKernel returns the outputs of all the kernels that promise the same bits.
func everyKernel(n int) []float32 {
	rng := rand.New(rand.NewPCG(uint64(n), 0))
	m, bytes := random(rng, 9, n), make([]int8, n)
	for i := range bytes {
		bytes[i] = int8(rng.Int())
	}
	products, gates := make([]float32, m.Rows), random(rng, 1, 3*n).Row(0)
	m.MulVec(products, m.Row(0))
	products = append(products, MaxSum(m.Row(0), m.Row(1)))
	Axpy(m.Row(1), m.Row(0), 0.3)
	AxpyInt8(m.Row(2), bytes, 0.7)
	Mul(m.Row(3), m.Row(0))
	KeepPositive(m.Row(3), m.Row(1))
	Axpy(gates, gates, 4)
	Cell(m.Row(4), m.Row(5), m.Row(5), gates)
	Mul(m.Row(8), m.Row(8))
	(&Adam{0.01, 0.9, 0.99, 1e-8, 0.999}).Step(m.Row(6), m.Row(0), m.Row(7), m.Row(8))
	x := random(rng, n+2, 32)
	copy(x.Data, []float32{1e9, -40, float32(math.NaN()), float32(math.Inf(-1)), 0.5 / inputScale})
	return slices.Concat(m.Data, products, gates, affine(x, random(rng, 48, 32), random(rng, 1, 48).Row(0)).Data)
}

func TestAssemblyAndPortableCodeGiveTheSameBits(t *testing.T) {
	if !useAVX2 {
		t.Skip("this processor has no AVX2")
	}
	defer func() { useAVX2 = true }()
	for n := range 70 {
		useAVX2 = true
		fast := everyKernel(n)
		useAVX2 = false
		for i, want := range everyKernel(n) {
			if math.Float32bits(fast[i]) != math.Float32bits(want) {
				t.Fatalf("length %d, output %d: assembly gives %v, portable code %v", n, i, fast[i], want)
			}
		}
	}
}
