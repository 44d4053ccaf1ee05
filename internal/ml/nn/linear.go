package nn

import (
	"math"

	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/kernel"
)

// Layer maps each row of its input to a row of its output.
type Layer interface {
	Forward(g *Graph, x *Tensor) *Tensor
}

// Linear is x·Weights + Bias, in float32.
type Linear struct {
	Weights *Parameter // a row for each input
	Bias    *Parameter // may be nil
}

// NewLinear adds a linear layer whose outputs vary about gain times as much as its inputs.
func (s *Parameters) NewLinear(name string, inputs, outputs int, gain float64) *Linear {
	return &Linear{
		Weights: s.New(name+".weights", inputs, outputs, gain/math.Sqrt(float64(inputs))),
		Bias:    s.New(name+".bias", 1, outputs, 0),
	}
}

// Forward applies the layer.
func (l *Linear) Forward(g *Graph, x *Tensor) *Tensor {
	w := g.Use(l.Weights)
	y := g.result(x.Rows, w.Cols, x, w)
	addend, bias := kernel.Zeros(y.Rows, y.Cols), &Tensor{}
	if l.Bias != nil {
		bias = g.Use(l.Bias)
		addend = kernel.Repeated(bias.Row(0), y.Rows)
	}
	kernel.Product(y.Matrix, addend, x.Matrix, w.Matrix)
	g.onBackward(y, func(dy kernel.Matrix) {
		g.productBackward(x, w, dy)
		if bias.learns {
			addRows(kernel.Repeated(bias.gradient.Row(0), dy.Rows), dy)
		}
	})
	return y
}

// addProduct adds x·w to y, in place.
func (g *Graph) addProduct(y, x, w *Tensor) {
	kernel.Product(y.Matrix, y.Matrix, x.Matrix, w.Matrix)
	y.learns = y.learns || x.learns || w.learns
	g.onBackwardInPlace(y, func(dy kernel.Matrix) { g.productBackward(x, w, dy) })
}

func (g *Graph) productBackward(x, w *Tensor, dy kernel.Matrix) {
	if x.learns {
		dx, transposed := g.gradient(x), g.matrix(w.Cols, w.Rows)
		kernel.Transpose(transposed, w.Matrix)
		kernel.Product(dx, dx, dy, transposed)
		g.recycle(&transposed)
	}
	if w.learns {
		dw := g.gradient(w)
		kernel.TransposedProduct(dw, dw, x.Matrix, dy)
	}
}

func addRows(dst, x kernel.Matrix) {
	for i := range dst.Rows {
		kernel.Add(dst.Row(i), x.Row(i))
	}
}

// Quantized is a frozen linear layer in int8.
type Quantized struct {
	forward  *kernel.Int8Weights
	backward *kernel.Int8Weights // the transpose; nil if no gradient passes through
	bias     []float32
}

// Quantize freezes a layer with a bias, whose sizes are multiples of kernel.Panel.
func (l *Linear) Quantize(forTraining bool) *Quantized {
	byOutput := kernel.NewMatrix(l.Weights.Cols, l.Weights.Rows)
	kernel.Transpose(byOutput, l.Weights.Matrix)
	q := &Quantized{forward: kernel.NewInt8Weights(byOutput), bias: l.Bias.Data}
	if forTraining {
		q.backward = kernel.NewInt8Weights(l.Weights.Matrix)
	}
	return q
}

// Write stores what prediction needs.
func (q *Quantized) Write(w *blob.Writer) {
	q.forward.Write(w)
	blob.PutAligned(w, q.bias)
}

// ReadQuantized uses a stored layer in place. It must have the given sizes.
func ReadQuantized(r *blob.Reader, inputs, outputs int) *Quantized {
	q := &Quantized{forward: kernel.ReadInt8Weights(r, inputs, outputs), bias: blob.GetAligned[float32](r)}
	r.Require(len(q.bias) == outputs)
	return q
}

// Forward applies the layer.
func (q *Quantized) Forward(g *Graph, x *Tensor) *Tensor {
	y := g.result(x.Rows, len(q.bias), x)
	g.int8Product(y.Matrix, kernel.Repeated(q.bias, y.Rows), x.Matrix, q.forward, false)
	g.onBackward(y, func(dy kernel.Matrix) {
		dx := g.gradient(x)
		g.int8Product(dx, dx, dy, q.backward, false)
	})
	return y
}

// AfterGELU applies a layer to the GELU of x. In prediction a quantised layer
// takes the GELU of each row as it rounds it, which spares a pass over memory.
func (g *Graph) AfterGELU(layer Layer, x *Tensor) *Tensor {
	q, quantized := layer.(*Quantized)
	if !quantized || x.learns {
		return layer.Forward(g, g.GELU(x))
	}
	y := g.result(x.Rows, len(q.bias))
	g.int8Product(y.Matrix, kernel.Repeated(q.bias, y.Rows), x.Matrix, q.forward, true)
	return y
}

func (g *Graph) int8Product(dst, addend, x kernel.Matrix, w *kernel.Int8Weights, gelu bool) {
	g.int8s.Resize(x.Rows, x.Cols)
	g.split(x.Rows, 1, x.Cols, func(from, to int, scratch kernel.Matrix) {
		for i := from; i < to; i++ {
			row := x.Row(i)
			if gelu {
				row = scratch.Row(0)
				kernel.GELU(row, x.Row(i))
			}
			g.int8s.SetRow(i, row, scratch.Row(0))
		}
	})
	g.split(dst.Cols/kernel.Panel, 0, 0, func(from, to int, _ kernel.Matrix) {
		kernel.Int8Product(dst, addend, &g.int8s, w, from*kernel.Panel, to*kernel.Panel)
	})
}

// Adapter is a change of low rank, Down·Up, to the weights of a frozen layer (Hu et al. 2021).
type Adapter struct{ Down, Up *Parameter }

// NewAdapter adds an adapter that changes nothing yet.
func (s *Parameters) NewAdapter(name string, inputs, outputs, rank int) Adapter {
	return Adapter{s.New(name+".down", inputs, rank, 1/math.Sqrt(float64(inputs))), s.New(name+".up", rank, outputs, 0)}
}

// Merged returns a layer with the change in its weights.
func (a Adapter) Merged(base *Linear) *Linear {
	weights := kernel.NewMatrix(base.Weights.Rows, base.Weights.Cols)
	kernel.Product(weights, base.Weights.Matrix, a.Down.Matrix, a.Up.Matrix)
	return &Linear{Frozen(weights), base.Bias}
}

// Adapted is a frozen layer under an adapter.
type Adapted struct {
	Base Layer
	Adapter
}

// Forward applies the layer.
func (a *Adapted) Forward(g *Graph, x *Tensor) *Tensor {
	y := a.Base.Forward(g, x)
	g.addProduct(y, (&Linear{Weights: a.Down}).Forward(g, x), g.Use(a.Up))
	return y
}
