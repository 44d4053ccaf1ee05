package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func random(rng *rand.Rand, rows, cols int) Matrix {
	m := NewMatrix(rows, cols+3)
	for i := range m.Data {
		m.Data[i] = float32(rng.NormFloat64())
	}
	return m.ColRange(0, cols)
}

func near(t *testing.T, what string, got float32, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func plainDot(a, b []float32) (sum float64) {
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}

func TestVectors(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for n := range 70 {
		m := random(rng, 2, n)
		a, b := m.Row(0), m.Row(1)
		near(t, "Dot", Dot(a, b), plainDot(a, b), 1e-4)
		sum, bytes := slices.Clone(a), make([]int8, n)
		for i := range bytes {
			bytes[i] = int8(rng.Int())
		}
		Add(sum, b)
		AxpyInt8(sum, bytes, 0.5)
		VecMat(sum, []float32{0, 3}, slices.Concat(a, b))
		Mul(sum, b)
		ReLU(sum)
		for i := range sum {
			near(t, "sum", sum[i], max(0, float64((a[i]+4*b[i]+float32(bytes[i])/2)*b[i])), 1e-3)
		}
	}
	if got := ArgMax([]float32{-3, 2, 2, 1}); got != 1 {
		t.Errorf("ArgMax = %d, want 1", got)
	}
}

func TestProducts(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 40 {
		rows, depth, cols := 1+rng.IntN(40), 1+rng.IntN(200), 1+rng.IntN(50)
		a, b, transposed := random(rng, rows, depth), random(rng, depth, cols), NewMatrix(depth, rows)
		for i := range rows {
			for k, value := range a.Row(i) {
				transposed.Row(k)[i] = value
			}
		}
		got := NewMatrix(rows, cols)
		MulAdd(got, a, b)
		MulAddTransposed(got, transposed, b)
		for i := range rows {
			want := make([]float32, cols)
			for k := range depth {
				Axpy(want, b.Row(k), 2*a.Row(i)[k])
			}
			for j := range cols {
				near(t, "product", got.Row(i)[j], float64(want[j]), 1e-3)
			}
		}
	}
}

func affine(x, weights Matrix, bias []float32) Matrix {
	packed, inputs := make([]int16, weights.Rows*weights.Cols), make([]int16, x.Rows*x.Cols)
	Pack(packed, weights)
	for i := range x.Rows {
		Quantize(inputs[i*x.Cols:], x.Row(i))
	}
	dst := NewMatrix(x.Rows, weights.Rows)
	Affine(dst, inputs, packed, bias)
	return dst
}

func TestAffine(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for rows := range 32 {
		x, weights, bias := random(rng, rows, 48), random(rng, 32, 48), random(rng, 1, 32).Row(0)
		got := affine(x, weights, bias)
		for i := range rows {
			for j := range bias {
				near(t, "Affine", got.Row(i)[j], plainDot(x.Row(i), weights.Row(j))+float64(bias[j]), 0.02)
			}
		}
	}
}

func TestCell(t *testing.T) {
	const n = 19
	gates := random(rand.New(rand.NewPCG(4, 4)), 1, 4*n).Row(0)
	Add(gates, gates)
	given, out, after := slices.Clone(gates), make([]float32, n), make([]float32, n)
	Cell(out, after, gates[3*n:], gates[:3*n])
	logistic := func(x float32) float64 { return 1 / (1 + math.Exp(-float64(x))) }
	for i := range n {
		forget := logistic(given[i])
		memory := forget*float64(given[3*n+i]) + (1-forget)*math.Tanh(float64(given[n+i]))
		near(t, "output", out[i], memory*logistic(given[2*n+i]), 0.005)
	}
}

func TestAdamFindsAMinimum(t *testing.T) {
	target, state := random(rand.New(rand.NewPCG(5, 5)), 1, 11).Row(0), NewMatrix(4, 11)
	adam := Adam{Rate: 0.02, Beta1: 0.9, Beta2: 0.999, Epsilon: 1e-8, Keep: 1}
	for range 500 {
		Add(state.Row(1), state.Row(0))
		Axpy(state.Row(1), target, -1)
		adam.Step(state.Row(0), state.Row(1), state.Row(2), state.Row(3))
	}
	for i, want := range target {
		near(t, "weight", state.Row(0)[i], float64(want), 0.01)
	}
}

func BenchmarkAffine(b *testing.B) {
	const rows, n = 16, 288
	dst, x, packed, bias := NewMatrix(rows, n), make([]int16, rows*n), make([]int16, n*n), make([]float32, n)
	for b.Loop() {
		Affine(dst, x, packed, bias)
	}
	b.ReportMetric(float64(b.N)*rows*n*n/float64(b.Elapsed()), "products/ns")
}

func BenchmarkMulAddTransposed(b *testing.B) {
	const rows, n = 512, 288
	dst, x, y := NewMatrix(n, n), NewMatrix(rows, n), NewMatrix(rows, n)
	for b.Loop() {
		MulAddTransposed(dst, x, y)
	}
	b.ReportMetric(float64(b.N)*rows*n*n/float64(b.Elapsed()), "products/ns")
}
