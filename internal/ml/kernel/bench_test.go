package kernel

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// BenchmarkInt8Product's first case stays in the first cache, so it shows the processor's peak.
func BenchmarkInt8Product(b *testing.B) {
	for _, size := range [][3]int{{8, 1024, 32}, {224, 768, 3072}, {224, 3072, 768}} {
		rows, inputs, outputs := size[0], size[1], size[2]
		b.Run(fmt.Sprint(rows, "x", inputs, "x", outputs), func(b *testing.B) {
			draw := rand.New(rand.NewPCG(1, 1))
			x, w := quantized(random(draw, rows, inputs)), NewInt8Weights(random(draw, outputs, inputs))
			dst := random(draw, rows, outputs)
			for b.Loop() {
				Int8Product(dst, Zeros(rows, outputs), x, w, 0, outputs)
			}
			b.ReportMetric(float64(b.N*rows*inputs*outputs)/b.Elapsed().Seconds()/1e9, "GMAC/s")
		})
	}
}

func BenchmarkProduct(b *testing.B) {
	for _, size := range [][3]int{{16, 64, 224}, {16, 224, 64}, {224, 768, 16}, {224, 16, 768}, {224, 768, 320}} {
		rows, inputs, outputs := size[0], size[1], size[2]
		b.Run(fmt.Sprint(rows, "x", inputs, "x", outputs), func(b *testing.B) {
			draw := rand.New(rand.NewPCG(1, 1))
			x, w, dst := random(draw, rows, inputs), random(draw, inputs, outputs), random(draw, rows, outputs)
			for b.Loop() {
				Product(dst, Zeros(rows, outputs), x, w)
			}
			b.ReportMetric(float64(b.N*rows*inputs*outputs)/b.Elapsed().Seconds()/1e9, "GMAC/s")
		})
	}
}
