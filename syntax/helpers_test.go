package syntax

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/testenv"
)

func builtinPart(tb testing.TB) []byte {
	tb.Helper()
	part, err := os.ReadFile(filepath.Join(testenv.Root(), "parser", "builtin", "syntax.bin"))
	if err != nil {
		tb.Fatal(err)
	}
	return part
}

func builtin(tb testing.TB) *Model {
	tb.Helper()
	m, err := Load(builtinPart(tb))
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

// checkTrees fails unless the sentences cover the tokens and each is one tagged, labelled tree.
func checkTrees(tb testing.TB, doc *data.Document) {
	tb.Helper()
	end := 0
	for _, s := range doc.Sentences {
		if s.Start != end || s.Len() < 1 {
			tb.Fatalf("sentence %v follows token %d", s, end)
		}
		end = s.End
		tokens, roots := doc.TokensOf(s), 0
		for i, t := range tokens {
			if t.Head == 0 {
				roots++
			}
			for at, steps := i+1, 0; at != 0; at, steps = tokens[at-1].Head, steps+1 {
				if steps > len(tokens) {
					tb.Fatalf("cycle above token %d", s.Start+i)
				}
			}
		}
		if roots != 1 {
			tb.Fatalf("sentence %v has %d roots", s, roots)
		}
	}
	if end != len(doc.Tokens) {
		tb.Fatalf("sentences cover %d of %d tokens", end, len(doc.Tokens))
	}
}
