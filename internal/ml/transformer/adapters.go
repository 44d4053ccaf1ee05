package transformer

import (
	"fmt"
	"slices"

	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/ml/nn"
	"github.com/hence/hence/internal/parallel"
)

// Adapters holds an adapter for each linear map of each layer. A nil one changes nothing.
type Adapters [][linearMaps]nn.Adapter

// NewAdapters adds adapters of one rank to a set of parameters.
func (c Config) NewAdapters(set *nn.Parameters, rank int) Adapters {
	adapters := make(Adapters, c.Layers)
	for i := range adapters {
		for m, name := range [linearMaps]string{"qkv", "out", "widen", "narrow"} {
			inputs, outputs := c.shape(m)
			adapters[i][m] = set.NewAdapter(fmt.Sprintf("layer%d.%s", i, name), inputs, outputs, rank)
		}
	}
	return adapters
}

// Adapted returns an encoder whose adapters can learn. Both passes through its frozen weights are in int8.
// sample is the pieces of some ordinary text, whose mean activations the rounding leaves exact.
func (p *Pretrained) Adapted(adapters Adapters, sample []int32) *Encoder {
	meters := p.measure(nil, sample)
	return p.mapLinear(func(layer, m int, base *nn.Linear) nn.Layer {
		return &nn.Adapted{Base: base.QuantizeAround(meters[layer][m].mean, true), Adapter: adapters[layer][m]}
	})
}

// Merged returns an int8 encoder with the adapters' changes in its weights. It can only predict.
// sample is as for Adapted.
func (p *Pretrained) Merged(adapters Adapters, sample []int32) *Encoder {
	meters := p.measure(adapters, sample)
	return p.mapLinear(func(layer, m int, _ *nn.Linear) nn.Layer {
		return meters[layer][m].QuantizeAround(meters[layer][m].mean, false)
	})
}

// measure merges the adapters into each linear map, and runs the result on a sample in float32.
func (p *Pretrained) measure(adapters Adapters, sample []int32) [][linearMaps]meter {
	meters := make([][linearMaps]meter, p.Layers)
	metered := p.mapLinear(func(layer, m int, base *nn.Linear) nn.Layer {
		if adapters != nil {
			base = adapters[layer][m].Merged(base)
		}
		meters[layer][m].Linear = base
		return &meters[layer][m]
	})
	var g nn.Graph
	metered.Forward(&g, metered.Embed(&g, sample[:min(len(sample), p.Positions)]))
	return meters
}

// meter is a layer that notes the mean of its input.
type meter struct {
	*nn.Linear
	mean []float32
}

func (m *meter) Forward(g *nn.Graph, x *nn.Tensor) *nn.Tensor {
	m.mean = make([]float32, x.Cols)
	for i := range x.Rows {
		kernel.Axpy(m.mean, x.Row(i), 1/float32(x.Rows))
	}
	return m.Linear.Forward(g, x)
}

func (p *Pretrained) mapLinear(change func(layer, m int, base *nn.Linear) nn.Layer) *Encoder {
	e := p.Encoder
	e.layers = slices.Clone(e.layers)
	parallel.For(len(e.layers), func(i int) {
		for m, base := range e.layers[i].linear {
			e.layers[i].linear[m] = change(i, m, base.(*nn.Linear))
		}
	})
	return &e
}

// RankOf returns the rank of stored adapters.
func RankOf(stored nn.Stored) int {
	rank, _ := stored.Shape("layer0.qkv.up")
	return rank
}
