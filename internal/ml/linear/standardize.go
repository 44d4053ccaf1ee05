package linear

import (
	"math"

	"github.com/hence/hence/internal/ml/kernel"
)

// standardize centres and scales the dense features of examples, which must be
// the caller's own, and returns what folds that into trained layers. Word
// vectors share a large common part that would otherwise swamp every step.
func standardize(examples []example, groups []denseGroup, width int) (undo func(*layers)) {
	mean, scale := make([]float32, width), make([]float32, width)
	var count float32
	forEach := func(visit func(*candidate)) {
		for _, e := range examples {
			for i := range e.candidates {
				visit(&e.candidates[i])
			}
		}
	}
	forEach(func(c *candidate) {
		kernel.Add(mean, c.dense)
		count++
	})
	kernel.Axpy(mean, mean, 1/max(count, 1)-1)
	all := make([]float32, 0, int(count)*width)
	forEach(func(c *candidate) {
		all = append(all, c.dense...)
		c.dense = all[len(all)-width:]
		kernel.Axpy(c.dense, mean, -1)
		for i, x := range c.dense {
			scale[i] += x * x
		}
	})
	start := 0
	for _, g := range groups {
		for i := start; i < g.end; i++ {
			const floor = 1e-4 // keeps a constant feature from blowing up
			// A wide group counts for more than one feature, but not for all of its own.
			scale[i] = float32(0.5 / math.Sqrt(float64(scale[i]/max(count, 1)+floor)*math.Sqrt(float64(g.end-start))))
		}
		start = g.end
	}
	forEach(func(c *candidate) { kernel.Mul(c.dense, c.dense, scale) })
	return func(l *layers) {
		for i := range l.bias {
			weights := l.dense[i*width:][:width]
			kernel.Mul(weights, weights, scale)
			l.bias[i] -= kernel.Dot(weights, mean)
		}
	}
}
