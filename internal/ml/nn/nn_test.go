package nn

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/kernel"
)

func newSet() *Parameters { return &Parameters{Rand: rand.New(rand.NewPCG(1, 1))} }

// lossOf takes the loss of choosing the first column in each row, and returns it.
func lossOf(g *Graph, y *Tensor) (loss float64) {
	for i := range y.Rows {
		loss += g.CrossEntropy(y, Choice{Row: i, Options: y.Cols}, 1, Target{0, 1})
	}
	return loss
}

// The transformer's operations are held to PyTorch in its own package.
func TestGradientsAgreeWithDifferences(t *testing.T) {
	set := newSet()
	a, b := set.New("a", 4, 6, 1), set.New("b", 4, 6, 1)
	linear, norm := set.NewLinear("linear", 6, 3, 1), set.NewLayerNorm("norm", 6)
	lstm, table := set.NewLSTM("lstm", 6, 2, 2, 0.2), set.New("table", 3, 6, 1)
	for name, compute := range map[string]func(g *Graph, a, b *Tensor) *Tensor{
		"Linear":     func(g *Graph, a, _ *Tensor) *Tensor { return linear.Forward(g, a) },
		"LayerNorm":  func(g *Graph, a, _ *Tensor) *Tensor { return norm.Forward(g, a) },
		"AddTo":      func(g *Graph, a, b *Tensor) *Tensor { return g.AddTo(g.GELU(a), b, a) },
		"Scale":      func(g *Graph, a, b *Tensor) *Tensor { return g.Scale(g.Mul(a, b), -0.5) },
		"Dots":       func(g *Graph, a, b *Tensor) *Tensor { return g.Concat(g.Dots(a, b), a) },
		"Dropout":    func(g *Graph, a, _ *Tensor) *Tensor { return g.Dropout(g.GELU(a), 0.5) },
		"Gather":     func(g *Graph, a, _ *Tensor) *Tensor { return g.Gather(a, []int{3, None, 3}, []int{0, 1, 3}) },
		"Mean":       func(g *Graph, a, _ *Tensor) *Tensor { return g.Mean(a, [][]int{{0, 2}, nil, {1, 2, 3}}) },
		"RunningSum": func(g *Graph, a, _ *Tensor) *Tensor { return g.RunningSum(a, 0.5) },
		"LSTM":       func(g *Graph, a, _ *Tensor) *Tensor { return lstm.Forward(g, a, []int{1, 3}) },
		"ReLU":       func(g *Graph, a, b *Tensor) *Tensor { return g.Mul(g.ReLU(g.Concat(a)), b) },
		"Arcs": func(g *Graph, a, b *Tensor) *Tensor {
			return g.Arcs(g.Columns(a, 0, 3), g.Columns(a, 3, 3), g.Columns(b, 1, 3), []uint8{1, 1, 1, 0, 2, 2, 1})
		},
		"Rows": func(g *Graph, a, _ *Tensor) *Tensor { return g.Mul(g.Rows(a, 0, 3), g.Rows(a, 1, 3)) },
		"AddRows": func(g *Graph, a, _ *Tensor) *Tensor {
			return g.AddRows(g.GELU(a), table, []RowUse{{0, 2, 1}, {3, 2, 0.5}})
		},
		"Attention": func(g *Graph, a, b *Tensor) *Tensor { return g.Attention(g.Concat(a, b), 2) },
	} {
		var g Graph
		run := func(gradients *Gradients) float64 {
			g.Learn(gradients, rand.New(rand.NewPCG(2, 2)))
			defer g.Backward()
			return lossOf(&g, compute(&g, g.Use(a), g.Use(b)))
		}
		gradients := NewGradients(set)
		run(gradients)
		if kernel.MaxAbs(gradients.Of(a).Data) == 0 {
			t.Errorf("%s gives no gradient", name)
		}
		for _, p := range set.All {
			for i, value := range p.Data {
				const step = 0.02
				p.Data[i] = value + step
				above := run(NewGradients(set))
				p.Data[i] = value - step
				below := run(NewGradients(set))
				p.Data[i] = value
				if got, want := gradients.Of(p).Data[i], (above-below)/(2*step); math.Abs(float64(got)-want) > 0.005 {
					t.Fatalf("%s: the gradient of %s[%d] is %g, want %g", name, p.Name, i, got, want)
				}
			}
		}
	}
}

func TestAdamW(t *testing.T) {
	set := newSet()
	p := set.New("p", 1, 2, 0)
	copy(p.Data, []float32{1, 1})
	optimiser := NewAdamW(Schedule{WarmUp: 0.2, Falling: 0.5}, 5, Group{set, 0.1, 0.5})
	first, second := NewGradients(set), NewGradients(set)
	copy(first.Of(p).Data, []float32{10, -40})
	copy(second.Of(p).Data, []float32{20, 0})
	optimiser.Step(0.1, first, second)
	// The first step is as long as the learning rate, which is half warmed up. The sum was clipped to (3, -4).
	got := slices.Concat(p.Data, optimiser.states[0].mean, first.Of(p).Data, second.Of(p).Data)
	want := []float32{0.975 - 0.05, 0.975 + 0.05, 0.3, -0.4, 0, 0, 0, 0}
	if !slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-6 }) {
		t.Errorf("weights, means and gradients are %v, want %v", got, want)
	}
	for progress, want := range map[float64]float64{0.1: 0.5, 0.2: 1, 0.5: 1, 0.6: 0.8, 0.9: 0.2} {
		if got := optimiser.At(progress); math.Abs(got-want) > 1e-9 {
			t.Errorf("at %g it has %g of the peak, want %g", progress, got, want)
		}
	}
}

func TestAStepChangesOnlyTheUsedRowsOfASparseTable(t *testing.T) {
	set := newSet()
	table := set.New("table", 3, 2, 1)
	table.Sparse = true
	optimiser, gradients := NewAdamW(Schedule{0.1, 0.1}, 1, Group{set, 0.1, 0.5}), NewGradients(set)
	var g Graph
	g.Learn(gradients, nil)
	for _, used := range []int{2, 0} {
		before := kernel.MatrixOf(slices.Clone(table.Data), 3, 2)
		lossOf(&g, g.AddRows(g.New(1, 2), table, []RowUse{{0, used, 1}}))
		g.Backward()
		optimiser.Step(0.5, gradients)
		for row := range table.Rows {
			if slices.Equal(table.Row(row), before.Row(row)) == (row == used) {
				t.Errorf("using row %d takes row %d from %v to %v", used, row, before.Row(row), table.Row(row))
			}
		}
	}
}

func TestAStoredLSTMEncodesASequenceAlikeInAnyBatch(t *testing.T) {
	set := newSet()
	learned, x := set.NewLSTM("lstm", 32, 32, 2, 0), Constant(set.New("x", 12, 32, 1).Matrix)
	var w blob.Writer
	learned.Write(&w)
	stored := ReadLSTM(blob.NewReader(w.Bytes()), 32, ReadLSTMLayer)
	var g Graph
	lengths := []int{2, 3, 7}
	together, inFloat := stored.Forward(&g, x, lengths), learned.Forward(&g, x, lengths)
	alone := stored.Forward(&g, g.Rows(x, 2, 3), []int{3})
	for i := range alone.Rows {
		kernel.Axpy(inFloat.Row(2+i), alone.Row(i), -1)
		if off := kernel.MaxAbs(inFloat.Row(2 + i)); !slices.Equal(alone.Row(i), together.Row(2+i)) || off > 0.02 {
			t.Errorf("row %d differs in a batch, or is off by %g", i, off)
		}
	}
}

func TestQuantizeAroundLeavesNoSteadyError(t *testing.T) {
	set := newSet()
	layer, x := set.NewLinear("layer", 64, 32, 1), set.New("x", 1, 64, 0)
	for i := range x.Data {
		x.Data[i] = float32(i%3-1) * 127 // which the rounding of inputs leaves as they are
	}
	var g Graph
	errorOf := func(q *Quantized) float32 {
		got := q.Forward(&g, Constant(x.Matrix)).Row(0)
		kernel.Axpy(got, layer.Forward(&g, Constant(x.Matrix)).Row(0), -1)
		return kernel.MaxAbs(got)
	}
	if plain, around := errorOf(layer.Quantize(false)), errorOf(layer.QuantizeAround(x.Data, false)); around > plain/1000 {
		t.Errorf("the error is %g, against %g without the correction", around, plain)
	}
}

func TestRestoreGoesByNameAndShape(t *testing.T) {
	set := newSet()
	kept := set.New("kept", 2, 3, 1)
	set.New("reshaped", 2, 3, 1)
	var w blob.Writer
	set.Write(&w)
	other := &Parameters{}
	reshaped, restored := other.New("reshaped", 3, 2, 1), other.New("kept", 2, 3, 1)
	if other.Restore(ReadStored(blob.NewReader(w.Bytes()))) || kernel.MaxAbs(reshaped.Data) != 0 {
		t.Errorf("a parameter of another shape was restored: %v", reshaped.Data)
	}
	kernel.Axpy(restored.Data, kept.Data, -1)
	if difference := kernel.MaxAbs(restored.Data); difference > 1e-3 {
		t.Errorf("restored values are off by %g", difference)
	}
}

func TestGraphReusesItsMemory(t *testing.T) {
	var g Graph
	x := Constant(kernel.NewMatrix(64, 64))
	first := &g.GELU(x).Data[0]
	g.Reset()
	kept := g.Scope(func() *Tensor { return g.GELU(g.GELU(x)) })
	if next := g.GELU(x); &next.Data[0] != first || &kept.Data[0] == first {
		t.Error("the memory that a scope freed is not the next to be used")
	}
}
