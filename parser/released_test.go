package parser_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/conllu"
	"github.com/hence/hence/implicit/crossarg"
	"github.com/hence/hence/parser"
)

// The files in testdata were written by a release. Never regenerate them: they
// stand for the models and indexes that users have stored.
func TestReleasedModelsGiveTheSameOutput(t *testing.T) {
	const text = "The ferry left late because the fog was thick. The crew offered free coffee. " +
		"Most passengers, however, stayed on deck and watched the cliffs.\n\nIf the wind drops, the evening boat will sail."
	model, err := parser.Load(filepath.Join("testdata", "format1.hence.gz"))
	if err != nil {
		t.Fatal(err)
	}
	want, err := os.ReadFile(filepath.Join("testdata", "format1.json"))
	if err != nil {
		t.Fatal(err)
	}
	p := newParser(t, model, parser.Options{Probabilities: true, MinConfidence: new(0.0)})
	got := conll.AppendRelations(nil, parse(t, p, &data.Document{ID: "stdin", Text: text}))
	for doc, err := range conllu.ReadFile(filepath.Join("testdata", "format1.conllu")) {
		if err != nil {
			t.Fatal(err)
		}
		got = conll.AppendRelations(got, parse(t, p, doc))
	}
	if string(got) != string(want) {
		t.Errorf("got\n%s", got)
	}
}

func TestReleasedIndexesOpen(t *testing.T) {
	index, err := crossarg.OpenIndex(filepath.Join("testdata", "format1.index"))
	if err != nil {
		t.Fatal(err)
	}
	defer index.Close()
	table, err := crossarg.Distil(index)
	if err != nil {
		t.Fatal(err)
	}
	if index.Len() != 21 || !slices.Contains(table.Connectives(), "because") {
		t.Errorf("got %d pairs with the connectives %q", index.Len(), table.Connectives())
	}
}
