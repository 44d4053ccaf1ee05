package sheet

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/hence/hence/data"
)

// readBack returns the rows of a written table by the names of their columns.
func readBack(t *testing.T, written string, separator Separator) []map[string]string {
	t.Helper()
	content, marked := strings.CutPrefix(written, "\uFEFF")
	reader := csv.NewReader(strings.NewReader(content))
	reader.Comma = rune(separator)
	records, err := reader.ReadAll()
	if err != nil || !marked || records[0][0] != "doc_id" {
		t.Fatalf("%v in %q", err, written)
	}
	rows := make([]map[string]string, len(records)-1)
	for i, record := range records[1:] {
		rows[i] = map[string]string{}
		for j, name := range records[0] {
			rows[i][name] = record[j]
		}
	}
	return rows
}

func writeRelations(t *testing.T, separator Separator, docs ...*data.Document) []map[string]string {
	t.Helper()
	var out strings.Builder
	w := NewRelationWriter(&out, separator)
	for _, doc := range docs {
		if err := w.Add(doc); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return readBack(t, out.String(), separator)
}

func TestRelationRows(t *testing.T) {
	doc := &data.Document{ID: "@home", Relations: []data.Relation{{
		ID: 1, Type: data.Implicit, Senses: []data.Sense{"Contingency.Cause.Reason"}, Confidence: 0.123456,
		Connective:    data.Part{Text: "because"},
		Arg1:          data.Part{Text: "=1+1 \"is\",\n\ttwo", Chars: data.Span{{Start: 0, End: 4}, {Start: 9, End: 20}}},
		Arg2:          data.Part{Text: "café", Chars: data.Span{{Start: 22, End: 26}}},
		Probabilities: []data.SenseProbability{{Sense: "EntRel", Probability: 0.25}},
	}}}
	want := map[string]string{
		"doc_id": "'@home", "confidence": "0.1235", "connective": "", "inferred_connective": "because",
		"connective_start": "", "cause": "café", "effect": "'=1+1 \"is\",\n\ttwo", "probabilities": `{"EntRel":0.25}`,
		"arg1_start": "0", "arg1_end": "20", "arg1_pieces": "[[0,4],[9,20]]",
	}
	for _, separator := range []Separator{Comma, Tab} {
		rows := writeRelations(t, separator, &data.Document{ID: "none"}, doc)
		for name, value := range want {
			if got, ok := rows[0][name]; !ok || got != value {
				t.Errorf("%s is %q, not %q", name, got, value)
			}
		}
	}
}

func TestNoRelationsLeaveAHeader(t *testing.T) {
	if rows := writeRelations(t, Comma); len(rows) != 0 {
		t.Errorf("rows: %v", rows)
	}
}
