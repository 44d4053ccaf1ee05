package nn

import (
	"math"

	"github.com/hence/hence/internal/ml/kernel"
)

// LayerNorm gives each row a mean of 0 and a variance of 1, then applies a gain and a bias.
type LayerNorm struct {
	Gain, Bias *Parameter
	Epsilon    float32
}

// NewLayerNorm adds a layer that only standardises.
func (s *Parameters) NewLayerNorm(name string, size int) *LayerNorm {
	n := &LayerNorm{s.New(name+".gain", 1, size, 0), s.New(name+".bias", 1, size, 0), 1e-5}
	kernel.ScaleShift(n.Gain.Data, n.Gain.Data, 0, 1)
	return n
}

// standardize returns the factor that it applied.
func (n *LayerNorm) standardize(dst, x []float32) float32 {
	size := float32(len(x))
	kernel.ScaleShift(dst, x, 1, -kernel.Sum(x)/size)
	factor := float32(1 / math.Sqrt(float64(kernel.Dot(dst, dst)/size+n.Epsilon)))
	kernel.ScaleShift(dst, dst, factor, 0)
	return factor
}

// Forward applies the layer.
func (n *LayerNorm) Forward(g *Graph, x *Tensor) *Tensor {
	gain, bias := g.Use(n.Gain), g.Use(n.Bias)
	y := g.result(x.Rows, x.Cols, x, gain)
	g.split(x.Rows, 0, 0, func(from, to int, _ kernel.Matrix) {
		for i := from; i < to; i++ {
			n.standardize(y.Row(i), x.Row(i))
			kernel.MulAdd(y.Row(i), y.Row(i), gain.Data, bias.Data)
		}
	})
	g.onBackward(y, func(dy kernel.Matrix) {
		dx, scratch, size := g.gradient(x), g.matrix(1, x.Cols), float32(x.Cols)
		for i := range x.Rows {
			standard, d := scratch.Row(0), dy.Row(i)
			factor := n.standardize(standard, x.Row(i))
			if gain.learns {
				kernel.MulAdd(gain.gradient.Data, d, standard, gain.gradient.Data)
				kernel.Add(bias.gradient.Data, d)
			}
			kernel.Mul(d, d, gain.Data)
			kernel.ScaleShift(standard, standard, -kernel.Dot(d, standard)/size, -kernel.Sum(d)/size)
			kernel.Add(d, standard)
			kernel.Axpy(dx.Row(i), d, factor)
		}
		g.recycle(&scratch)
	})
	return y
}

// Standardizer returns a frozen layer without gain or bias.
func Standardizer(size int) *LayerNorm { return new(Parameters).NewLayerNorm("", size) }
