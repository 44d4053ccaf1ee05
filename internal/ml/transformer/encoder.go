// Package transformer is the encoder of BERT and RoBERTa.
//
// Load reads one in float32 from a Hugging Face folder. Adapted readies it for
// fine-tuning, and Merged gives the int8 encoder that predicts and is stored.
package transformer

import (
	"github.com/x448/float16"

	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/ml/nn"
)

// Config is the shape of an encoder.
type Config struct {
	Vocabulary, Positions       int
	Hidden, Heads, Intermediate int
	Layers                      int
}

// Encoder turns a sequence of pieces into a vector for each. It is immutable,
// but for its adapters, and safe for concurrent use.
type Encoder struct {
	Config
	Dropout float64 // in training, on the embeddings and on each sublayer's output

	words     []float16.Float16 // a row for each piece
	positions kernel.Matrix     // with the embedding of the first segment added
	norm      *nn.LayerNorm
	layers    []layer
}

// The linear maps of a layer.
const (
	queryKeyValue = iota
	attentionOut
	widen
	narrow
	linearMaps
)

type layer struct {
	linear                    [linearMaps]nn.Layer
	attentionNorm, outputNorm *nn.LayerNorm
}

// shape returns the inputs and outputs of a linear map.
func (c Config) shape(linearMap int) (inputs, outputs int) {
	return [...]int{c.Hidden, c.Hidden, c.Hidden, c.Intermediate}[linearMap],
		[...]int{3 * c.Hidden, c.Hidden, c.Intermediate, c.Hidden}[linearMap]
}

// Embed returns the input to Forward, to which the caller may add embeddings
// of its own. There must be from 1 to Positions pieces.
func (e *Encoder) Embed(g *nn.Graph, pieces []int32) *nn.Tensor {
	x := g.New(len(pieces), e.Hidden)
	for i, piece := range pieces {
		e.wordVector(x.Row(i), piece)
		kernel.Add(x.Row(i), e.positions.Row(i))
	}
	return x
}

func (e *Encoder) wordVector(dst []float32, piece int32) {
	for j, half := range e.words[int(piece)*e.Hidden:][:e.Hidden] {
		dst[j] = half.Float32()
	}
}

// Forward returns the last layer's hidden states.
func (e *Encoder) Forward(g *nn.Graph, embedded *nn.Tensor) *nn.Tensor {
	x := g.Dropout(e.norm.Forward(g, embedded), e.Dropout)
	for i := range e.layers {
		l := &e.layers[i]
		x = e.residual(g, x, l.attentionNorm, func() *nn.Tensor {
			return l.linear[attentionOut].Forward(g, g.Attention(l.linear[queryKeyValue].Forward(g, x), e.Heads))
		})
		x = e.residual(g, x, l.outputNorm, func() *nn.Tensor {
			return g.AfterGELU(l.linear[narrow], l.linear[widen].Forward(g, x))
		})
	}
	return x
}

func (e *Encoder) residual(g *nn.Graph, x *nn.Tensor, norm *nn.LayerNorm, sublayer func() *nn.Tensor) *nn.Tensor {
	sum := g.AddTo(g.Dropout(g.Scope(sublayer), e.Dropout), x)
	g.Done(x)
	defer g.Done(sum)
	return norm.Forward(g, sum)
}
