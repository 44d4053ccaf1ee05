// Package neural holds the layers of the syntax models, and their optimiser.
//
// A layer has one forward pass, in fixed point, for training and for use. Each
// row's result is exact, so it does not depend on what else is in the batch.
// Gradients are taken in float32, against weights that only training keeps.
package neural

import (
	"math"

	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/vec"
)

// Padded rounds a size up to one that a layer can have.
func Padded(size int) int { return (size + vec.Tile - 1) / vec.Tile * vec.Tile }

// Dense is a linear layer with a bias.
type Dense struct {
	packed []int16
	bias   []float32

	weights, offsets *Parameter // in training only
}

// NewDense returns a layer with random weights. Both sizes must be Padded.
func (t *Trainer) NewDense(inputs, outputs int) *Dense {
	d := &Dense{packed: make([]int16, inputs*outputs), weights: newParameter(outputs, inputs), offsets: t.NewParameter(1, outputs)}
	d.bias = d.offsets.Values.Data
	spread := math.Sqrt(3 / float64(inputs))
	for i := range d.weights.Values.Data {
		d.weights.Values.Data[i] = float32((2*t.Rand.Float64() - 1) * spread)
	}
	vec.Pack(d.packed, d.weights.Values)
	t.layers = append(t.layers, d)
	return d
}

// Inputs returns the length of an input row.
func (d *Dense) Inputs() int { return len(d.packed) / max(1, len(d.bias)) }

// Outputs returns the length of an output row.
func (d *Dense) Outputs() int { return len(d.bias) }

// Put writes the layer.
func (d *Dense) Put(w *blob.Writer) {
	blob.Put(w, d.packed)
	blob.Put(w, d.bias)
}

// GetDense reads a layer in place, which must take so many inputs.
func GetDense(r *blob.Reader, inputs int) *Dense {
	d := &Dense{packed: blob.Get[int16](r), bias: blob.Get[float32](r)}
	outputs := d.Outputs()
	r.Require(inputs > 0 && inputs == Padded(inputs) && outputs > 0 && outputs == Padded(outputs) && len(d.packed) == inputs*outputs)
	return d
}

// Result is the output of a Dense, with its working memory.
type Result struct {
	vec.Matrix
	inputs []int16
}

// Forward computes a row of the result for each row of x.
func (d *Dense) Forward(result *Result, x vec.Matrix) {
	result.Resize(x.Rows, d.Outputs())
	result.inputs = Resize(result.inputs, x.Rows*x.Cols)
	for i := range x.Rows {
		vec.Quantize(result.inputs[i*x.Cols:], x.Row(i))
	}
	vec.Affine(result.Matrix, result.inputs, d.packed, d.bias)
}

// LearnWeights is Learn for a layer whose bias is to stay zero.
func (d *Dense) LearnWeights(x, dy vec.Matrix) { vec.MulAddTransposed(d.weights.Gradient, dy, x) }

// Learn adds to the layer's gradient, given its inputs and the gradient of its outputs.
func (d *Dense) Learn(x, dy vec.Matrix) {
	d.LearnWeights(x, dy)
	for i := range dy.Rows {
		vec.Add(d.offsets.Gradient.Data, dy.Row(i))
	}
}

// Backward is Learn, and also adds the gradient of the inputs to dx.
func (d *Dense) Backward(dx, x, dy vec.Matrix) {
	d.Learn(x, dy)
	vec.MulAdd(dx, dy, d.weights.Values)
}

// Resize returns a slice of length n and arbitrary contents, in the memory of s if that is large enough.
func Resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}

// Zero gives m a new shape, and fills it with zeros.
func Zero(m *vec.Matrix, rows, cols int) {
	m.Resize(rows, cols)
	clear(m.Data)
}
