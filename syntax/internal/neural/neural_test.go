package neural

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hence/hence/internal/vec"
)

var lengths = []int{3, 7, 1, 7, 4}

const rows, inputs = 22, 32

func random(rng *rand.Rand, rows, cols int) vec.Matrix {
	m := vec.NewMatrix(rows, cols)
	for i := range m.Data {
		m.Data[i] = float32(rng.NormFloat64())
	}
	return m
}

// A small move along a gradient must change the loss by the gradient's length.
func TestGradientsMatchDifferences(t *testing.T) {
	trainer := &Trainer{Rand: rand.New(rand.NewPCG(1, 1))}
	e := trainer.NewEncoder(inputs, 16, 3)
	pass, x, target := trainer.NewPass(e, 0), random(trainer.Rand, rows, inputs), random(trainer.Rand, rows, e.Outputs())
	loss := func() float32 {
		for _, d := range trainer.layers {
			vec.Pack(d.packed, d.weights.Values)
		}
		return vec.Dot(e.Forward(pass, x, lengths).Data, target.Data)
	}
	loss()
	dSum := target
	dSum.Data = slices.Clone(target.Data)
	checked := append([]*Parameter{{Values: x, Gradient: e.Backward(pass, dSum)}}, trainer.parameters...)
	for _, d := range trainer.layers {
		checked = append(checked, d.weights)
	}
	for i, p := range checked {
		const step = 0.1
		want := float32(math.Sqrt(float64(vec.Dot(p.Gradient.Data, p.Gradient.Data))))
		move := func(by float32) float32 {
			vec.Axpy(p.Values.Data, p.Gradient.Data, by/want)
			return loss()
		}
		got := (move(step) - move(-2*step)) / (2 * step)
		move(step)
		if !(got > 0.97*want && got < 1.03*want) {
			t.Errorf("parameter %d: slope %v, gradient %v", i, got, want)
		}
	}
}

func TestASequenceIsEncodedAlikeInAnyBatch(t *testing.T) {
	trainer := &Trainer{Rand: rand.New(rand.NewPCG(2, 2))}
	e, x := trainer.NewEncoder(inputs, 16, 2), random(trainer.Rand, rows, inputs)
	together := e.Forward(trainer.NewPass(e, 0), x, lengths)
	var pass Pass
	start := 0
	for _, n := range lengths {
		alone := e.Forward(&pass, x.RowRange(start, n), []int{n})
		if !slices.Equal(alone.Data, together.RowRange(start, n).Data[:len(alone.Data)]) {
			t.Errorf("the sequence at row %d differs", start)
		}
		start += n
	}
}

func TestCrossEntropy(t *testing.T) {
	scores := []float32{0, float32(math.Log(3)), -100}
	loss := CrossEntropy(scores, 0)
	near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-6 }
	if !near(float32(loss), float32(math.Log(4))) || !slices.EqualFunc(scores, []float32{-0.75, 0.75, 0}, near) {
		t.Errorf("loss %v, gradient %v", loss, scores)
	}
}
