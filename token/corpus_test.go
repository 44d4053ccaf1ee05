package token_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/testenv"
	"github.com/hence/hence/token"
)

type goldDocument struct {
	text   string
	tokens map[data.Range]bool
}

// readGold aligns the words of a split's CoNLL-U files with its raw text.
func readGold(tb testing.TB, split string) []goldDocument {
	tb.Helper()
	folder := testenv.Shared(tb, "data", "gdtb", split)
	entries, err := os.ReadDir(filepath.Join(folder, "raw"))
	if err != nil {
		tb.Fatal(err)
	}
	read := func(elements ...string) string {
		text, err := files.ReadText(filepath.Join(folder, filepath.Join(elements...)))
		if err != nil {
			tb.Fatal(err)
		}
		return text
	}
	var docs []goldDocument
	for _, entry := range entries {
		doc := goldDocument{read("raw", entry.Name()), map[data.Range]bool{}}
		text, at := []rune(doc.text), 0
		for line := range strings.Lines(read("conllu", entry.Name()+".conllu")) {
			fields := strings.Split(line, "\t")
			if len(fields) < 10 || strings.ContainsAny(fields[0], "-.#") {
				continue
			}
			for unicode.IsSpace(text[at]) {
				at++
			}
			end := at + len([]rune(fields[1]))
			if string(text[at:end]) != fields[1] {
				tb.Fatalf("%s: %q is not at %d", entry.Name(), fields[1], at)
			}
			doc.tokens[data.Range{Start: at, End: end}], at = true, end
		}
		docs = append(docs, doc)
	}
	return docs
}

func TestTokenF1(t *testing.T) {
	for _, split := range []string{"train", "dev"} {
		var right, found, gold int
		for _, doc := range readGold(t, split) {
			tokens, _ := token.Split(doc.text)
			found, gold = found+len(tokens), gold+len(doc.tokens)
			for _, tok := range tokens {
				if doc.tokens[data.Range{Start: tok.Start, End: tok.End}] {
					right++

				}
			}
		}
		f1 := 200 * float64(right) / float64(found+gold)
		t.Logf("%s: token F1 %.2f", split, f1)
		if f1 < 99.3 {
			t.Errorf("%s: token F1 is below 99.3", split)
		}
	}
}

func BenchmarkSplit(b *testing.B) {
	docs, count := readGold(b, "train"), 0
	for b.Loop() {
		for _, doc := range docs {
			tokens, _ := token.Split(doc.text)
			count += len(tokens)
		}
	}
	b.ReportMetric(float64(count)/b.Elapsed().Seconds(), "tokens/s")
}
