package conll_test

import (
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/internal/testenv"
)

func TestCorpora(t *testing.T) {
	for _, c := range []struct {
		folder               string
		documents, relations int
		scheme               data.Scheme
	}{
		{"gdtb/train", 177, 9764, data.UD},
		{"samples/conll2015", 1, 29, data.Stanford},
		{"samples/conll2016", 1, 29, data.Stanford},
	} {
		dataset, err := conll.Open(testenv.Shared(t, "data", c.folder))
		if err != nil {
			t.Fatal(err)
		}
		dataset.Warn = func(message string) { t.Error(message) }
		path, err := dataset.RelationsPath()
		if err != nil {
			t.Fatal(err)
		}
		documents, relations := 0, 0
		for doc, err := range dataset.Annotated(path) {
			if err != nil {
				t.Fatal(err)
			}
			documents++
			relations += len(doc.Relations)
			if doc.Scheme != c.scheme {
				t.Errorf("%s has scheme %q, want %q", doc.ID, doc.Scheme, c.scheme)
			}
		}
		if documents != c.documents || relations != c.relations {
			t.Errorf("%s has %d documents and %d relations, want %d and %d", c.folder, documents, relations, c.documents, c.relations)
		}
	}
}

func BenchmarkDocuments(b *testing.B) {
	dataset, err := conll.Open(testenv.Shared(b, "data", "gdtb", "dev"))
	if err != nil {
		b.Fatal(err)
	}
	tokens := 0
	for b.Loop() {
		for doc, err := range dataset.Documents() {
			if err != nil {
				b.Fatal(err)
			}
			tokens += len(doc.Tokens)
		}
	}
	b.ReportMetric(float64(tokens)/b.Elapsed().Seconds(), "tokens/s")
}
