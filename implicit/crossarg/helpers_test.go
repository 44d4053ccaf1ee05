package crossarg

import (
	"bytes"
	"strconv"
	"strings"
	"testing"

	"github.com/hence/hence/data"
)

// words reads tokens written as word, or word/TAG/head/label.
func words(text string) (tokens Argument) {
	offset := 1
	for field := range strings.FieldsSeq(text) {
		parts := append(strings.Split(field, "/"), "", "", "")
		head, _ := strconv.Atoi(parts[2])
		tokens = append(tokens, data.Token{Word: parts[0], Tag: parts[1], Head: head, Label: parts[3], Start: offset, End: offset + len(parts[0])})
		offset += len(parts[0]) + 1
	}
	return tokens
}

func pairOf(arg1, arg2 string) *Pair { return &Pair{Arg1: words(arg1), Arg2: words(arg2)} }

var senseOf = map[string]data.Sense{
	"and": "Expansion.Conjunction", "also": "Expansion.Conjunction", "but": "Comparison.Concession", "because": "Contingency.Cause.Reason",
	"so": "Contingency.Cause.Result", "since": "Contingency.Cause.Reason", "after": "Temporal.Asynchronous.Succession",
}

func exampleOf(arg1, connective, arg2 string) Example {
	return Example{Pair: *pairOf(arg1, arg2), Connective: Cue{connective, senseOf[connective]}, Confidence: 1}
}

func indexBytes(tb testing.TB, examples ...Example) []byte {
	tb.Helper()
	b := NewBuilder()
	for i := range examples {
		if err := b.Add(&examples[i]); err != nil {
			tb.Fatal(err)
		}
	}
	var content bytes.Buffer
	if err := b.Write(&content); err != nil {
		tb.Fatal(err)
	}
	return content.Bytes()
}

func indexOf(tb testing.TB, examples ...Example) *Index {
	tb.Helper()
	x, err := LoadIndex(indexBytes(tb, examples...))
	if err != nil {
		tb.Fatal(err)
	}
	return x
}
