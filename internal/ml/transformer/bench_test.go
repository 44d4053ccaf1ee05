package transformer

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/hence/hence/internal/ml/nn"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/internal/testenv"
)

// The benchmarks use as many threads as -cpu gives. tools/peers/encoder_speed.py has their peers.

func BenchmarkForward(b *testing.B) {
	e := load(b, testenv.Encoder(b, "FacebookAI/roberta-base")).Merged(nil, sample)
	for _, length := range []int{64, 224, 512} {
		b.Run(fmt.Sprint(length), func(b *testing.B) {
			g, pieces := nn.Graph{Threads: func() int { return runtime.GOMAXPROCS(0) }}, randomPieces(length, e.Vocabulary)
			for b.Loop() {
				e.Forward(&g, e.Embed(&g, pieces))
				g.Reset()
			}
			b.ReportMetric(float64(b.N*length)/b.Elapsed().Seconds(), "pieces/s")
		})
	}
}

func BenchmarkTrainingStep(b *testing.B) {
	const batch, length, rank = 4, 224, 16
	p, set := load(b, testenv.Encoder(b, "FacebookAI/roberta-base")), &nn.Parameters{Rand: rand.New(rand.NewPCG(1, 1))}
	e, pieces := p.Adapted(p.NewAdapters(set, rank), sample), randomPieces(length, p.Vocabulary)
	optimiser := nn.NewAdamW(nn.Schedule{WarmUp: 0.1, Falling: 0.1}, 1, nn.Group{Parameters: set, LearningRate: 1e-4})
	graphs, gradients := make([]nn.Graph, batch), make([]*nn.Gradients, batch)
	for i := range graphs {
		gradients[i] = nn.NewGradients(set)
		graphs[i].Learn(gradients[i], nil)
	}
	for b.Loop() {
		parallel.For(batch, func(i int) {
			g := &graphs[i]
			hidden := e.Forward(g, e.Embed(g, pieces))
			for row := range length {
				g.CrossEntropy(hidden, nn.Choice{Row: row, Options: hidden.Cols}, 1, nn.Target{Option: row, Share: 1})
			}
			g.Backward()
		})
		optimiser.Step(0.5, gradients...)
	}
	b.ReportMetric(float64(b.N*batch*length)/b.Elapsed().Seconds(), "pieces/s")
}
