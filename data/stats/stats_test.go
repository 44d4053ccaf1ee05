package stats

import (
	"testing"

	"github.com/hence/hence/data"
)

func TestRow(t *testing.T) {
	doc := &data.Document{
		ID: "a", Tokens: make([]data.Token, 30), Sentences: make([]data.Sentence, 2),
		Fields: []data.Field{{Name: "tokens", Value: "x"}, {Name: "input_tokens", Value: "y"}},
		Relations: []data.Relation{
			{Type: data.Explicit, Senses: []data.Sense{"Temporal"}},
			{Type: data.Implicit, Senses: []data.Sense{"Temporal"}},
			{Type: data.EntRel, Senses: []data.Sense{data.SenseEntRel}},
		},
	}
	got := map[string]string{}
	row := NewCounter(data.Level1).Row(doc)
	for _, cell := range row {
		got[cell.Name] = cell.Value
	}
	for name, want := range map[string]string{
		"doc_id": "a", "input_tokens": "x", "input_input_tokens": "y", "tokens": "30", "sentences": "2", "relations": "3",
		"Explicit": "1", "EntRel": "1", "Temporal": "2", "Expansion": "0", "Temporal_per_1000": "66.6667",
	} {
		if got[name] != want {
			t.Errorf("%s is %q, not %q", name, got[name], want)
		}
	}
	if len(got) != len(row) {
		t.Errorf("a column stands twice in %v", row)
	}
}
