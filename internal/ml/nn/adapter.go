package nn

import (
	"math"

	"github.com/hence/hence/internal/ml/kernel"
)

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
