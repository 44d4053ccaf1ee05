package nn

import (
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/kernel"
)

// Quantized is a frozen linear layer in int8.
type Quantized struct {
	forward  *kernel.Int8Weights
	backward *kernel.Int8Weights // the transpose; nil if no gradient passes through
	bias     []float32
}

// Padded rounds a number of outputs up to one that can be quantised.
func Padded(size int) int { return (size + kernel.Panel - 1) / kernel.Panel * kernel.Panel }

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

// QuantizeAround is Quantize, with the bias changed so that a typical input gives just what it did.
// RoBERTa's activations have a large mean, which would turn the weights' rounding into a steady error.
func (l *Linear) QuantizeAround(typical []float32, forTraining bool) *Quantized {
	q := l.Quantize(forTraining)
	bias, rounded := kernel.NewMatrix(1, l.Outputs()), make([]float32, l.Outputs())
	kernel.Product(bias, l.Bias.Matrix, kernel.MatrixOf(typical, 1, len(typical)), l.Weights.Matrix)
	q.forward.Apply(rounded, typical)
	kernel.Axpy(bias.Data, rounded, -1)
	q.bias = bias.Data
	return q
}

// Inputs returns the length of an input row.
func (q *Quantized) Inputs() int { return q.forward.Inputs() }

// Outputs returns the length of an output row.
func (q *Quantized) Outputs() int { return len(q.bias) }

func (q *Quantized) accumulate(g *Graph, dst, x kernel.Matrix) {
	g.int8Product(dst, dst, x, q.forward, false)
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
