// Package nn holds the layers of the neural models, their gradients and their optimiser.
//
// A model is written once, as calls on a Graph. In training each operation
// leaves its backward pass on the graph's tape; in prediction there is no tape.
package nn

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/parallel"
)

// Tensor is a matrix in a graph. It lasts until the graph is reset.
type Tensor struct {
	kernel.Matrix
	learns   bool          // a parameter lies upstream, so it needs a gradient
	gradient kernel.Matrix // empty until something adds to it
}

// Constant wraps values that need no gradient.
func Constant(values kernel.Matrix) *Tensor { return &Tensor{Matrix: values} }

// Graph is the working memory of one pass, for one goroutine. The zero value is ready to predict.
type Graph struct {
	// Threads says how many threads the next operation may use: one if nil.
	// Results do not depend on it.
	Threads func() int

	gradients *Gradients // nil in prediction
	rand      *rand.Rand
	tape      []func()

	live  []*Tensor
	free  [bits.UintSize][][]float32 // by the logarithm of their capacity
	int8s kernel.Int8Rows
}

// Learn makes the graph a training one, whose Backward adds to the given gradients.
func (g *Graph) Learn(gradients *Gradients, dropout *rand.Rand) {
	g.gradients, g.rand = gradients, dropout
}

// Training reports whether Learn was called.
func (g *Graph) Training() bool { return g.gradients != nil }

// Backward adds the gradient of all the losses that were taken to the parameters' gradients, and resets the graph.
func (g *Graph) Backward() {
	for _, backward := range slices.Backward(g.tape) {
		backward()
	}
	g.Reset()
}

// Reset frees every tensor for reuse.
func (g *Graph) Reset() {
	g.release(0, nil)
	clear(g.tape)
	g.tape = g.tape[:0]
}

// Scope returns what compute does. In prediction it frees all other tensors made meanwhile.
func (g *Graph) Scope(compute func() *Tensor) *Tensor {
	from := len(g.live)
	result := compute()
	if !g.Training() {
		g.release(from, result)
	}
	return result
}

// Done frees a tensor that prediction will not read again.
func (g *Graph) Done(t *Tensor) {
	if !g.Training() && slices.Contains(g.live, t) {
		g.recycle(&t.Matrix)
	}
}

func (g *Graph) release(from int, except *Tensor) {
	made := g.live[from:]
	g.live = g.live[:from]
	for _, t := range made {
		if t == except {
			g.live = append(g.live, t)
			continue
		}
		g.recycle(&t.Matrix)
		g.recycle(&t.gradient)
	}
}

// matrix returns memory with arbitrary contents: the last that was freed, which may still be in the cache.
func (g *Graph) matrix(rows, cols int) kernel.Matrix {
	const line = 16 // float32 values
	stride := cols
	if cols%(8*line) == 0 {
		stride += line // or the rows would compete for a few sets of the cache
	}
	class := bits.Len(uint(max(rows*stride, line) - 1))
	if len(g.free[class]) == 0 {
		g.free[class] = append(g.free[class], make([]float32, 1<<class))
	}
	last := len(g.free[class]) - 1
	memory := g.free[class][last]
	g.free[class] = g.free[class][:last]
	return kernel.Matrix{Data: memory, Rows: rows, Cols: cols, Stride: stride}
}

func (g *Graph) recycle(m *kernel.Matrix) {
	if m.Data != nil {
		class := bits.Len(uint(len(m.Data) - 1))
		g.free[class] = append(g.free[class], m.Data)
		m.Data = nil
	}
}

// result returns the output of an operation on some inputs, with arbitrary contents.
func (g *Graph) result(rows, cols int, inputs ...*Tensor) *Tensor {
	t := &Tensor{Matrix: g.matrix(rows, cols)}
	t.learns = slices.ContainsFunc(inputs, func(input *Tensor) bool { return input.learns })
	g.live = append(g.live, t)
	return t
}

// New returns a tensor of zeros for the caller to fill. It needs no gradient.
func (g *Graph) New(rows, cols int) *Tensor {
	t := g.result(rows, cols)
	clear(t.Data[:rows*t.Stride])
	return t
}

// gradient returns the gradient of t so far, for an operation to add to.
func (g *Graph) gradient(t *Tensor) kernel.Matrix {
	if t.gradient.Data == nil {
		t.gradient = g.matrix(t.Rows, t.Cols)
		clear(t.gradient.Data[:t.Rows*t.gradient.Stride])
	}
	return t.gradient
}

// onBackward records the backward pass of the operation that made y, which is the last to need its gradient.
func (g *Graph) onBackward(y *Tensor, backward func(dy kernel.Matrix)) {
	g.onBackwardInPlace(y, func(dy kernel.Matrix) {
		backward(dy)
		g.recycle(&y.gradient)
	})
}

// onBackwardInPlace records the backward pass of an operation that changed y.
// No other operation may have read y before.
func (g *Graph) onBackwardInPlace(y *Tensor, backward func(dy kernel.Matrix)) {
	if !y.learns {
		return
	}
	g.tape = append(g.tape, func() {
		if y.gradient.Data != nil {
			backward(y.gradient)
		}
	})
}

// split shares the numbers below n among the threads. Each gets scratch space of the given shape.
func (g *Graph) split(n, scratchRows, scratchCols int, work func(from, to int, scratch kernel.Matrix)) {
	parts := 1
	if g.Threads != nil {
		parts = max(1, min(g.Threads(), n))
	}
	scratch := g.matrix(parts*scratchRows, scratchCols)
	if parts == 1 {
		work(0, n, scratch)
	} else {
		parallel.ForThreads(parts, parts, func(part int) {
			work(part*n/parts, (part+1)*n/parts, scratch.RowRange(part*scratchRows, scratchRows))
		})
	}
	g.recycle(&scratch)
}
