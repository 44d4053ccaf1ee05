package nn

import (
	"math"

	"github.com/hence/hence/internal/ml/kernel"
)

// Choice is a softmax over neighbouring scores of a tensor: in a row, or in a tensor of one column.
type Choice struct{ Row, Col, Options int }

func (c Choice) of(m kernel.Matrix) []float32 { return m.Data[c.Row*m.Stride+c.Col:][:c.Options] }

// Probabilities returns the softmax of the scores.
func (c Choice) Probabilities(scores *Tensor) []float32 {
	probabilities := append([]float32(nil), c.of(scores.Matrix)...)
	kernel.Softmax(probabilities, 1)
	return probabilities
}

// Target is one option's share of the right answer.
type Target struct {
	Option int
	Share  float32
}

// CrossEntropy returns the loss of one choice, times a weight. In training it
// counts towards Backward, so no operation may change the scores afterwards.
func (g *Graph) CrossEntropy(scores *Tensor, c Choice, weight float32, targets ...Target) (loss float64) {
	probabilities := c.Probabilities(scores)
	for _, t := range targets {
		loss -= float64(weight*t.Share) * math.Log(float64(probabilities[t.Option]))
	}
	if scores.learns {
		gradient := c.of(g.gradient(scores))
		kernel.Axpy(gradient, probabilities, weight)
		for _, t := range targets {
			gradient[t.Option] -= weight * t.Share
		}
	}
	return loss
}
