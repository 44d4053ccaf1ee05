package kernel

import (
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hence/hence/internal/blob"
)

// The tests hold whichever kernels this processor selects to plain arithmetic in
// float64. .ci/run runs them for AVX2, arm64 and purego too.

// random returns a matrix with a gap after each row.
func random(draw *rand.Rand, rows, cols int) Matrix {
	const gap = 16
	m := Matrix{make([]float32, rows*(cols+gap)), rows, cols, cols + gap}
	for i := range m.Data {
		m.Data[i] = float32(draw.NormFloat64())
	}
	return m
}

func quantized(m Matrix) *Int8Rows {
	var x Int8Rows
	x.Resize(m.Rows, m.Cols)
	for i := range m.Rows {
		x.SetRow(i, m.Row(i), make([]float32, m.Cols))
	}
	return &x
}

func near(t *testing.T, what string, got float32, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance) {
		t.Fatalf("%s: got %g, want %g", what, got, want)
	}
}

// lengths take each path through the widths of a kernel.
var lengths = []int{1, 3, 4, 7, 8, 9, 16, 31, 64, 91, 200}

func TestElementwise(t *testing.T) {
	below := func(x float64) float64 { return (1 + math.Erf(x/math.Sqrt2)) / 2 }
	cases := map[string]struct {
		run  func(dst, a, b []float32)
		want func(dst, a, b float64) float64
	}{
		"Axpy":       {func(d, a, _ []float32) { Axpy(d, a, 0.5) }, func(d, a, _ float64) float64 { return d + a/2 }},
		"ScaleShift": {func(d, a, _ []float32) { ScaleShift(d, a, 2, 3) }, func(_, a, _ float64) float64 { return 2*a + 3 }},
		"Mul":        {Mul, func(_, a, b float64) float64 { return a * b }},
		"MulAdd":     {func(d, a, b []float32) { MulAdd(d, a, b, d) }, func(d, a, b float64) float64 { return a*b + d }},
		"KeepPositive": {func(d, a, _ []float32) { KeepPositive(d, a) }, func(d, a, _ float64) float64 {
			return d * max(0, math.Copysign(1, a))
		}},
		"AxpyInt8": {
			func(d, a, _ []float32) { AxpyInt8(d, AppendInt8(nil, a, 0.125), 0.5) },
			func(d, a, _ float64) float64 { return d + math.Round(8*a)/2 },
		},
		"GELU": {func(d, _, b []float32) { GELU(d, b) }, func(_, _, b float64) float64 { return b * below(b) }},
		"GELUBackward": {GELUBackward, func(d, a, b float64) float64 {
			return d + a*(below(b)+b*math.Exp(-b*b/2)/math.Sqrt(2*math.Pi))
		}},
	}
	draw := rand.New(rand.NewPCG(1, 1))
	for name, c := range cases {
		for _, n := range lengths {
			m := random(draw, 3, n)
			for i := range n {
				m.Row(2)[i] *= 4
			}
			before := slices.Clone(m.Data)
			c.run(m.Row(0), m.Row(1), m.Row(2))
			for i := range n {
				near(t, name, m.Data[i], c.want(float64(before[i]), float64(m.Row(1)[i]), float64(m.Row(2)[i])), 5e-5)
			}
			if !slices.Equal(m.Data[n:], before[n:]) {
				t.Fatalf("%s wrote past %d elements", name, n)
			}
		}
	}
}

func TestReductions(t *testing.T) {
	draw := rand.New(rand.NewPCG(1, 1))
	for _, n := range lengths {
		m := random(draw, 2, n)
		a, b := m.Row(0), m.Row(1)
		var sum, dot, magnitude, exps float64
		for i := range a {
			a[i] -= 5 // so that a stray zero would be the greatest
			x := float64(a[i])
			sum, dot, magnitude, exps = sum+x, dot+x*float64(b[i]), max(magnitude, math.Abs(x)), exps+math.Exp(3*x)
		}
		near(t, "Sum", Sum(a), sum, 1e-3)
		near(t, "Dot", Dot(a, b), dot, 1e-3)
		near(t, "Max", Max(a), float64(slices.Max(a)), 0)
		near(t, "MaxAbs", MaxAbs(a), magnitude, 0)
		sums := slices.Clone(a)
		Add(sums, b)
		near(t, "MaxSum", MaxSum(a, b), float64(slices.Max(sums)), 0)
		copy(b, a)
		Softmax(b, 3)
		for i := range b {
			near(t, "Softmax", b[i], math.Exp(3*float64(a[i]))/exps, 1e-5)
		}
	}
}

func TestCell(t *testing.T) {
	logistic := func(x float32) float64 { return 1 / (1 + math.Exp(-float64(x))) }
	for _, n := range lengths {
		gates := random(rand.New(rand.NewPCG(4, 4)), 1, 4*n).Row(0)
		Add(gates, gates)
		given, out, after := slices.Clone(gates), make([]float32, n), make([]float32, n)
		Cell(out, after, gates[3*n:], gates[:3*n])
		for i := range n {
			forget := logistic(given[i])
			memory := forget*float64(given[3*n+i]) + (1-forget)*math.Tanh(float64(given[n+i]))
			near(t, "output", out[i], memory*logistic(given[2*n+i]), 0.008)
		}
	}
}

// The other tests show that the values are right. This one pins their bits, which must not depend on the processor.
func TestTheBuiltInModelsKernelsGiveTheSameBitsEverywhere(t *testing.T) {
	draw, sum := rand.New(rand.NewPCG(1, 1)), crc32.NewIEEE()
	exact := func(rows, cols int) Matrix { // NormFloat64 itself may differ by processor
		m := NewMatrix(rows, cols)
		for i := range m.Data {
			m.Data[i] = float32(draw.IntN(1<<20)-1<<19) / (1 << 17)
		}
		return m
	}
	for _, n := range lengths {
		m, gates := exact(6, n), exact(1, 3*n).Data
		Axpy(m.Row(1), m.Row(0), 0.3)
		AxpyInt8(m.Row(2), AppendInt8(nil, m.Row(0), Int8Scale(m.Row(0))), 0.7)
		Cell(m.Row(3), m.Row(4), m.Row(5), gates)
		m.Data[0] = Dot(m.Row(1), m.Row(2))
		sum.Write(blob.AsBytes(m.Data))
	}
	for _, depth := range []int{96, 416} {
		dst := exact(7, 64)
		Int8Product(dst, dst, quantized(exact(7, depth)), NewInt8Weights(exact(64, depth)), 0, 64)
		sum.Write(blob.AsBytes(dst.Data))
	}
	if got := sum.Sum32(); got != 0xd36af366 {
		t.Errorf("the results have the checksum %#x", got)
	}
}

func TestAdam(t *testing.T) {
	adam := Adam{LearningRate: 0.1, Beta1: 0.9, Beta2: 0.5, Epsilon: 0.01, Keep: 0.75}
	for _, n := range lengths {
		m := random(rand.New(rand.NewPCG(1, 1)), 4, n)
		Mul(m.Row(3), m.Row(3), m.Row(3))
		before := m
		before.Data = slices.Clone(m.Data)
		adam.Step(m.Row(0), m.Row(1), m.Row(2), m.Row(3))
		for i := range n {
			was := func(row int) float64 { return float64(before.Row(row)[i]) }
			mean, square := 0.9*was(2)+0.1*was(1), 0.5*was(3)+0.5*was(1)*was(1)
			near(t, "mean", m.Row(2)[i], mean, 1e-5)
			near(t, "square", m.Row(3)[i], square, 1e-5)
			near(t, "weight", m.Row(0)[i], 0.75*was(0)-0.1*mean/(math.Sqrt(square)+0.01), 1e-5)
		}
	}
}

func checkProduct(t *testing.T, what string, got, addend, a, b Matrix, tolerance float64) {
	t.Helper()
	for i := range got.Rows {
		for j := range got.Cols {
			want := float64(*addend.at(i, j))
			for k := range b.Rows {
				want += float64(*a.at(i, k)) * float64(*b.at(k, j))
			}
			near(t, what, *got.at(i, j), want, tolerance)
		}
	}
}

func transposeOf(m Matrix) Matrix {
	transposed := NewMatrix(m.Cols, m.Rows)
	Transpose(transposed, m)
	return transposed
}

func TestProducts(t *testing.T) {
	draw := rand.New(rand.NewPCG(1, 1))
	for _, size := range [][3]int{{1, 1, 1}, {15, 9, 16}, {47, 33, 55}, {8, 0, 32}, {3, 70, 7}, {9, 300, 64}} {
		rows, depth, cols := size[0], size[1], size[2]
		a, b := random(draw, rows, depth), random(draw, depth, cols)
		addend, dst := random(draw, rows, cols), random(draw, rows, cols)
		Product(dst, addend, a, b)
		checkProduct(t, "Product", dst, addend, a, b, 1e-4)
		TransposedProduct(dst, Zeros(rows, cols), transposeOf(a), b)
		checkProduct(t, "TransposedProduct", dst, Zeros(rows, cols), a, b, 1e-4)
	}
}

func TestInt8Product(t *testing.T) {
	draw := rand.New(rand.NewPCG(1, 1))
	for _, size := range [][3]int{{1, 32, 32}, {15, 416, 96}, {24, 128, 64}} {
		rows, depth, cols := size[0], size[1], size[2]
		a, w := random(draw, rows, depth), random(draw, cols, depth)
		addend, dst := random(draw, rows, cols), random(draw, rows, cols)
		var stored blob.Writer
		NewInt8Weights(w).Write(&stored)
		Int8Product(dst, addend, quantized(a), ReadInt8Weights(blob.NewReader(stored.Bytes()), depth, cols), 0, cols)
		checkProduct(t, "Int8Product", dst, addend, a, transposeOf(w), 0.1*math.Sqrt(float64(depth)))
	}
}

// Equal values make every byte an extreme one, where 16-bit sums would saturate.
func TestInt8ProductOfExtremes(t *testing.T) {
	const depth = 3072
	a, w, dst := NewMatrix(2, depth), NewMatrix(Panel, depth), NewMatrix(2, Panel)
	ScaleShift(a.Row(0), a.Row(0), 0, 1000)
	ScaleShift(w.Data, w.Data, 0, 3)
	Int8Product(dst, Zeros(2, Panel), quantized(a), NewInt8Weights(w), 0, Panel)
	checkProduct(t, "Int8Product", dst, Zeros(2, Panel), a, transposeOf(w), 0.04*3000*depth)
}

func TestApplyRoundsOnlyTheWeights(t *testing.T) {
	for _, depth := range []int{96, 416} {
		draw := rand.New(rand.NewPCG(1, 1))
		a, w := random(draw, 1, depth), NewInt8Weights(random(draw, Panel, depth))
		exact, rounded := make([]float32, Panel), NewMatrix(1, Panel)
		w.Apply(exact, a.Row(0))
		Int8Product(rounded, Zeros(1, Panel), quantized(a), w, 0, Panel)
		for j := range exact {
			near(t, "Apply", exact[j], float64(rounded.Data[j]), 0.03*math.Sqrt(float64(depth)))
		}
	}
}

func TestOneHugeActivationLeavesTheOthers(t *testing.T) {
	const depth = 768
	draw := rand.New(rand.NewPCG(1, 1))
	a, w, dst := random(draw, 1, depth), random(draw, Panel, depth), NewMatrix(1, Panel)
	a.Data[77] = 100 // plain rounding would have a step of 0.8
	Int8Product(dst, Zeros(1, Panel), quantized(a), NewInt8Weights(w), 0, Panel)
	checkProduct(t, "Int8Product", dst, Zeros(1, Panel), a, transposeOf(w), 6)
}
