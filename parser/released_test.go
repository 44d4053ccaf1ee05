package parser_test

import (
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/conllu"
	"github.com/hence/hence/implicit/crossarg"
	"github.com/hence/hence/parser"
)

// The files in testdata were written by release 0.1.0, and NAME.json is what it
// found with NAME.hence.gz. Never regenerate them: they stand for the models and
// indexes that users have stored.
var releasedModels = []string{"format1", "format1-minimalist"}

func load(t *testing.T, path string) *parser.Model {
	t.Helper()
	model, err := parser.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = model.Close() })
	return model
}

func save(t *testing.T, model *parser.Model) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "model.hence")
	if err := model.Save(path); err != nil {
		t.Fatal(err)
	}
	return path
}

func loadReleased(t *testing.T, name string) *parser.Model {
	t.Helper()
	return load(t, filepath.Join("testdata", name+".hence.gz"))
}

func everything(t *testing.T, model *parser.Model) *parser.Parser {
	t.Helper()
	return newParser(t, model, parser.Options{Probabilities: true, MinConfidence: new(0.0), Conventions: parser.Learned})
}

// checkAsReleased parses given tokens and trees, so that the tokeniser is free to change.
func checkAsReleased(t *testing.T, name string, model *parser.Model) {
	t.Helper()
	want, err := conll.ReadRelations(filepath.Join("testdata", name+".json"))
	if err != nil {
		t.Fatal(err)
	}
	want = slices.DeleteFunc(want, func(r data.Relation) bool { return r.DocID == "stdin" })
	var got []data.Relation
	for doc, err := range conllu.ReadFile(filepath.Join("testdata", "format1.conllu")) {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, parse(t, everything(t, model), doc)...)
	}
	if len(got) != len(want) {
		t.Fatalf("%s: got %d relations, want %d", name, len(got), len(want))
	}
	describe := func(r data.Relation) string {
		return fmt.Sprint(r.Type, r.Senses, r.Connective.Tokens, r.Connective.Text, r.Arg1.Tokens, r.Arg2.Tokens)
	}
	for i := range got {
		// A feature group that has changed shows in the confidence first.
		if describe(got[i]) != describe(want[i]) || math.Abs(got[i].Confidence-want[i].Confidence) > 0.001 {
			t.Errorf("%s: got %+v, want %+v", name, got[i], want[i])
		}
	}
}

func TestReleasedModelsDoAsWellAsBefore(t *testing.T) {
	for _, name := range releasedModels {
		model := loadReleased(t, name)
		checkAsReleased(t, name, model)
		found := parse(t, everything(t, model), &data.Document{Text: "The ferry left at dawn, but the harbour was already busy."})
		if len(found) != 1 || found[0].Connective.Text != "but" || found[0].Arg1.Text != "The ferry left at dawn" {
			t.Errorf("%s finds %+v in plain text", name, found)
		}
	}
}

func TestReleasedModelsAreSavedWholeInTodaysFormat(t *testing.T) {
	for _, name := range releasedModels {
		old := loadReleased(t, name)
		saved := load(t, save(t, old))
		checkAsReleased(t, name, saved)
		got, want := saved.Manifest(), old.Manifest()
		if got.Format != parser.FormatVersion || want.Format != 1 || len(got.Parts) != len(want.Parts) {
			t.Errorf("%s: %+v became %+v", name, want, got)
		}
		got.Format, got.Parts = want.Format, want.Parts
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v became %+v", name, want, got)
		}
	}
}

func TestReleasedModelsUseEveryReleasedGroup(t *testing.T) {
	released := map[string]string{
		"boundaries":  "words tree",
		"connectives": "words tree boundary rivals",
		"arguments":   "shape edges tree pair sentences",
		"explicit":    "connective usage layout openings clauses words overlap context vectors vectors-cased",
		"sites":       "signals seam context layout openings clauses words overlap",
		"implicit": "word-pairs word-pairs-cased stem-pairs stem-pairs-cased cluster-pairs cluster-pairs-cased " +
			"votes layout openings clauses words overlap context vectors vectors-cased",
	}
	used := map[string][]string{}
	for _, name := range releasedModels {
		for stage, groups := range loadReleased(t, name).Manifest().Features {
			used[stage] = append(used[stage], groups...)
		}
	}
	for stage, groups := range released {
		for group := range strings.FieldsSeq(groups) {
			if !slices.Contains(used[stage], group) {
				t.Errorf("no fixture has %s:%s", stage, group)
			}
		}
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
