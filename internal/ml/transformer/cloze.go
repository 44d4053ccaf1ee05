package transformer

import (
	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/ml/nn"
)

// maskedWordHead guesses a masked piece. Its last layer's weights are the word embeddings.
type maskedWordHead struct {
	dense *nn.Linear
	norm  *nn.LayerNorm
	bias  []float32
}

// Cloze is the masked-word head, cut down to a few pieces.
type Cloze struct {
	dense   *nn.Quantized
	norm    *nn.LayerNorm
	choices *nn.Linear
}

// Cloze returns the masked-word head for some pieces, or nil if the model was published without one.
func (p *Pretrained) Cloze(pieces []int32) *Cloze {
	if p.head == nil {
		return nil
	}
	vectors, bias := kernel.NewMatrix(len(pieces), p.Hidden), kernel.NewMatrix(1, len(pieces))
	for i, piece := range pieces {
		p.wordVector(vectors.Row(i), piece)
		bias.Data[i] = p.head.bias[piece]
	}
	weights := kernel.NewMatrix(p.Hidden, len(pieces))
	kernel.Transpose(weights, vectors)
	return &Cloze{p.head.dense.Quantize(true), p.head.norm, &nn.Linear{Weights: nn.Frozen(weights), Bias: nn.Frozen(bias)}}
}

// Choices returns the number of pieces.
func (c *Cloze) Choices() int { return c.choices.Weights.Cols }

// Forward scores each piece, given the hidden states at masks.
func (c *Cloze) Forward(g *nn.Graph, hidden *nn.Tensor) *nn.Tensor {
	return c.choices.Forward(g, c.norm.Forward(g, g.GELU(c.dense.Forward(g, hidden))))
}
