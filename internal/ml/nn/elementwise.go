package nn

import (
	"math/rand/v2"
	"sync"

	"github.com/hence/hence/internal/ml/kernel"
)

// AddTo adds each of xs to y and returns y, which no operation may have read yet.
func (g *Graph) AddTo(y *Tensor, xs ...*Tensor) *Tensor {
	for _, x := range xs {
		addRows(y.Matrix, x.Matrix)
		if x.learns {
			y.learns = true
			g.onBackwardInPlace(y, func(dy kernel.Matrix) { addRows(g.gradient(x), dy) })
		}
	}
	return y
}

// Mul multiplies element by element.
func (g *Graph) Mul(a, b *Tensor) *Tensor {
	y := g.result(a.Rows, a.Cols, a, b)
	for i := range y.Rows {
		kernel.Mul(y.Row(i), a.Row(i), b.Row(i))
	}
	g.onBackward(y, func(dy kernel.Matrix) {
		da, db := g.gradient(a), g.gradient(b)
		for i := range y.Rows {
			kernel.MulAdd(da.Row(i), dy.Row(i), b.Row(i), da.Row(i))
			kernel.MulAdd(db.Row(i), dy.Row(i), a.Row(i), db.Row(i))
		}
	})
	return y
}

// Dots returns a column with the dot product of each row of a and the same row of b.
func (g *Graph) Dots(a, b *Tensor) *Tensor {
	y := g.result(a.Rows, 1, a, b)
	for i := range y.Rows {
		y.Data[i] = kernel.Dot(a.Row(i), b.Row(i))
	}
	g.onBackward(y, func(dy kernel.Matrix) {
		da, db := g.gradient(a), g.gradient(b)
		for i := range y.Rows {
			kernel.Axpy(da.Row(i), b.Row(i), dy.Data[i])
			kernel.Axpy(db.Row(i), a.Row(i), dy.Data[i])
		}
	})
	return y
}

// ReLU sets what is not positive in y to zero, and returns y, which no operation may have read yet.
func (g *Graph) ReLU(y *Tensor) *Tensor {
	for i := range y.Rows {
		kernel.ReLU(y.Row(i))
	}
	g.onBackwardInPlace(y, func(dy kernel.Matrix) {
		for i := range y.Rows {
			kernel.KeepPositive(dy.Row(i), y.Row(i))
		}
	})
	return y
}

// GELU is the Gaussian error linear unit.
func (g *Graph) GELU(x *Tensor) *Tensor {
	y := g.result(x.Rows, x.Cols, x)
	for i := range y.Rows {
		kernel.GELU(y.Row(i), x.Row(i))
	}
	g.onBackward(y, func(dy kernel.Matrix) {
		dx := g.gradient(x)
		for i := range y.Rows {
			kernel.GELUBackward(dx.Row(i), dy.Row(i), x.Row(i))
		}
	})
	return y
}

// A row's dropout mask is a random stretch of one long mask, which is cheaper than drawing its own.
const maskLength = 1 << 15

var masks sync.Map // by rate

func maskFor(rate float64) []float32 {
	if mask, ok := masks.Load(rate); ok {
		return mask.([]float32)
	}
	mask, draw := make([]float32, maskLength), rand.New(rand.NewPCG(1, 1))
	for i := range mask {
		if draw.Float64() >= rate {
			mask[i] = float32(1 / (1 - rate))
		}
	}
	masks.Store(rate, mask)
	return mask
}

// Dropout, in training, zeroes a share of y and scales up the rest. It returns
// y, which no operation may have read yet.
func (g *Graph) Dropout(y *Tensor, rate float64) *Tensor {
	if !g.Training() || rate == 0 {
		return y
	}
	mask, offsets := maskFor(rate), make([]int, y.Rows)
	for i := range offsets {
		offsets[i] = g.rand.IntN(maskLength - y.Cols)
	}
	apply := func(m kernel.Matrix) {
		for i, offset := range offsets {
			kernel.Mul(m.Row(i), m.Row(i), mask[offset:])
		}
	}
	apply(y.Matrix)
	g.onBackwardInPlace(y, apply)
	return y
}

// Scale multiplies y by a number and returns it. No operation may have read y yet.
func (g *Graph) Scale(y *Tensor, factor float32) *Tensor {
	apply := func(m kernel.Matrix) {
		for i := range m.Rows {
			kernel.ScaleShift(m.Row(i), m.Row(i), factor, 0)
		}
	}
	apply(y.Matrix)
	g.onBackwardInPlace(y, apply)
	return y
}
