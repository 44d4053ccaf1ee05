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

// Dense is a Linear layer, or the Quantized one that it is stored as.
type Dense interface {
	Layer
	Inputs() int
	Outputs() int

	// Write stores the layer for ReadQuantized.
	Write(w *blob.Writer)

	// accumulate adds the product of x and the weights to dst, outside the tape.
	accumulate(g *Graph, dst, x kernel.Matrix)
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

// Inputs returns the length of an input row.
func (l *Linear) Inputs() int { return l.Weights.Rows }

// Outputs returns the length of an output row.
func (l *Linear) Outputs() int { return l.Weights.Cols }

// Write stores the layer in int8.
func (l *Linear) Write(w *blob.Writer) { l.Quantize(false).Write(w) }

func (l *Linear) accumulate(_ *Graph, dst, x kernel.Matrix) {
	kernel.Product(dst, dst, x, l.Weights.Matrix)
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
