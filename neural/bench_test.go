package neural

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/internal/testenv"
)

// BenchmarkPropose runs the shipped adapters over GDTB's dev set on one thread, a document at a time.
func BenchmarkPropose(b *testing.B) {
	adapters := must(ReadAdapters(must(os.ReadFile(filepath.Join(testenv.Root(), "parser", "accurate", "adapters.bin")))))
	m := modelOf(must(LoadEncoder(testenv.Encoder(b, "FacebookAI/roberta-base"))), adapters)
	docs, tokens := documentsOf(must(conll.Open(testenv.Shared(b, "data", "gdtb", "dev")))), 0
	for i := 0; b.Loop(); i++ {
		propose(m, docs[i%len(docs)], proposal.Likely(), 1)
		tokens += len(docs[i%len(docs)].Tokens)
	}
	b.ReportMetric(float64(tokens)/b.Elapsed().Seconds(), "tokens/s")
}
