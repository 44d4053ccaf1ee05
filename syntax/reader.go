package syntax

import (
	"slices"

	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/ml/nn"
)

// reader reads the layers of a part. Before int8Format they were in 16-bit
// fixed point, and those are quantised as they are read.
type reader struct {
	*blob.Reader
	format int
}

// dense reads a layer with so many inputs, whose outputs are padded.
func (r reader) dense(inputs, outputs int) nn.Dense {
	if r.format >= int8Format {
		return nn.ReadQuantized(r.Reader, inputs, nn.Padded(outputs))
	}
	weights, bias := r.fixedPoint(inputs, outputs)
	return r.quantized(weights, bias)
}

func (r reader) lstm(inputs int) *nn.LSTM {
	if r.format >= int8Format {
		return nn.ReadLSTM(r.Reader, inputs, nn.ReadLSTMLayer)
	}
	// Each direction had one layer, from the input and the last output to the gates.
	return nn.ReadLSTM(r.Reader, inputs, func(_ *blob.Reader, inputs, units int) (layer nn.LSTMLayer) {
		forward, forwardBias := r.fixedPoint(inputs+units, nn.Gates*units)
		backward, backwardBias := r.fixedPoint(inputs+units, nn.Gates*units)
		r.Require(inputs > 0 && units > 0 && units == nn.Padded(units))
		if r.Err() != nil {
			return nn.LSTMLayer{Recurrent: [2]nn.Dense{noLayer, noLayer}}
		}
		both := kernel.NewMatrix(inputs, 2*forward.Cols)
		for i := range inputs {
			copy(both.Row(i), slices.Concat(forward.Row(i), backward.Row(i)))
		}
		layer.Input = r.quantized(both, slices.Concat(forwardBias, backwardBias))
		for i, weights := range []kernel.Matrix{forward, backward} {
			layer.Recurrent[i] = r.quantized(weights.RowRange(inputs, units), make([]float32, weights.Cols))
		}
		return layer
	})
}

// noLayer stands for a damaged layer, until the reader's error is seen.
var noLayer = &nn.Linear{Weights: &nn.Parameter{}}

func (r reader) quantized(weights kernel.Matrix, bias []float32) nn.Dense {
	r.Require(weights.Rows > 0 && weights.Rows == nn.Padded(weights.Rows))
	if r.Err() != nil {
		return noLayer
	}
	linear := nn.Linear{Weights: nn.Frozen(weights), Bias: nn.Frozen(kernel.MatrixOf(bias, 1, len(bias)))}
	return linear.Quantize(false)
}

// fixedPoint reads weights that lie by tile of outputs, then by pair of inputs, then by output.
func (r reader) fixedPoint(inputs, outputs int) (weights kernel.Matrix, bias []float32) {
	const tile, one = 16, 1 << 12
	packed, storedBias := blob.Get[int16](r.Reader), blob.Get[float32](r.Reader)
	r.Require(inputs%2 == 0 && len(storedBias) == (outputs+tile-1)/tile*tile && len(packed) == inputs*len(storedBias))
	r.Require(len(packed) > 0)
	if r.Err() != nil {
		return weights, nil
	}
	weights, bias = kernel.NewMatrix(inputs, nn.Padded(outputs)), make([]float32, nn.Padded(outputs))
	copy(bias, storedBias)
	for in := range inputs {
		for out := range storedBias {
			weights.Row(in)[out] = float32(packed[out/tile*tile*inputs+in/2*2*tile+out%tile*2+in%2]) / one
		}
	}
	return weights, bias
}
