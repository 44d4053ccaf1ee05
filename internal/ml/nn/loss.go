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

// CrossEntropy adds the loss of one choice, times a weight, to what Backward
// differentiates, and returns it. No operation may change the scores afterwards.
func (g *Graph) CrossEntropy(scores *Tensor, c Choice, weight float32, targets ...Target) (loss float64) {
	gradient, probabilities := c.of(g.gradient(scores)), c.Probabilities(scores)
	var shares float32
	for _, t := range targets {
		gradient[t.Option] -= weight * t.Share
		loss -= float64(weight*t.Share) * math.Log(float64(probabilities[t.Option]))
		shares += t.Share
	}
	kernel.Axpy(gradient, probabilities, weight*shares)
	return loss
}
