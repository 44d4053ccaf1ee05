package syntax

import (
	"path/filepath"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/testenv"
)

func BenchmarkAnalyze(b *testing.B) {
	m := builtin(b)
	paths, _ := filepath.Glob(testenv.Shared(b, "data", "gdtb", "train", "raw") + "/*")
	var texts []string
	for _, path := range paths {
		text, err := files.ReadText(path)
		if err != nil {
			b.Fatal(err)
		}
		texts = append(texts, text)
	}
	tokens := 0
	for b.Loop() {
		for _, text := range texts {
			doc := data.Document{Text: text}
			m.Analyze(&doc, 1)
			tokens += len(doc.Tokens)
		}
	}
	b.ReportMetric(float64(tokens)/b.Elapsed().Seconds(), "tokens/s")
}

func BenchmarkLoad(b *testing.B) {
	part := builtinPart(b)
	for b.Loop() {
		if _, err := Load(part); err != nil {
			b.Fatal(err)
		}
	}
}
