package parser_test

import (
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/internal/testenv"
	"github.com/hence/hence/parser"
)

func benchmarkParse(b *testing.B, input func(*data.Document) *data.Document) {
	docs, p := readDataset(b, testenv.Shared(b, "data", "gdtb", "test")), newParser(b, builtin(b), parser.Options{Threads: 1})
	tokens := 0
	for b.Loop() {
		for _, doc := range docs {
			doc = input(doc)
			if err := p.Parse(doc); err != nil {
				b.Fatal(err)
			}
			tokens += len(doc.Tokens)
		}
	}
	b.ReportMetric(float64(tokens)/b.Elapsed().Seconds(), "tokens/s")
}

func BenchmarkParsed(b *testing.B) {
	benchmarkParse(b, func(doc *data.Document) *data.Document { return doc })
}

func BenchmarkText(b *testing.B) {
	benchmarkParse(b, func(doc *data.Document) *data.Document { return &data.Document{Text: doc.Text} })
}

func builtin(tb testing.TB) *parser.Model {
	tb.Helper()
	model, err := parser.Builtin()
	if err != nil {
		tb.Fatal(err)
	}
	return model
}

func newParser(tb testing.TB, model *parser.Model, options parser.Options) *parser.Parser {
	tb.Helper()
	p, err := model.NewParser(options)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func readDataset(tb testing.TB, folder string) (docs []*data.Document) {
	tb.Helper()
	dataset, err := conll.Open(folder)
	if err != nil {
		tb.Fatal(err)
	}
	path, err := dataset.RelationsPath()
	if err != nil {
		tb.Fatal(err)
	}
	for doc, err := range dataset.Annotated(path) {
		if err != nil {
			tb.Fatal(err)
		}
		docs = append(docs, doc)
	}
	return docs
}
