package transformer

import (
	"fmt"
	"slices"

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
func (p *Pretrained) Adapted(adapters Adapters) *Encoder {
	return p.mapLinear(func(layer, m int, base *nn.Linear) nn.Layer {
		return &nn.Adapted{Base: base.Quantize(true), Adapter: adapters[layer][m]}
	})
}

// Merged returns an int8 encoder with the adapters' changes in its weights. It can only predict.
func (p *Pretrained) Merged(adapters Adapters) *Encoder {
	return p.mapLinear(func(layer, m int, base *nn.Linear) nn.Layer {
		if adapters != nil {
			base = adapters[layer][m].Merged(base)
		}
		return base.Quantize(false)
	})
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
