package glossary

import (
	"os"
	"strings"
	"testing"

	"github.com/hence/hence/data"
)

func TestEverySenseAndLevelIsDefined(t *testing.T) {
	for _, inventory := range data.Inventories() {
		for _, sense := range inventory.Senses() {
			for level := 1; level <= 3; level++ {
				d, _ := Define(sense.Level(level))
				marked := strings.Count(d.Example, "[1 ") == 1 && strings.Count(d.Example, "[2 ") == 1
				if d.Meaning == "" || d.Arg1 == "" || d.Arg2 == "" || d.Cause < 0 || !marked {
					t.Errorf("%s: %+v", sense.Level(level), d)
				}
			}
		}
	}
	if n := len(Of(data.CoNLL)); n != 15 {
		t.Errorf("%d CoNLL senses", n)
	}
}

func TestCauseAndEffect(t *testing.T) {
	for _, c := range []struct {
		sense, finest     data.Sense
		connective, cause string
	}{
		{"Contingency.Cause.Reason", "", "because", "two"},
		{"Contingency.Cause.Result", "", "so", "one"},
		{"Contingency.Cause.Result", "", "In order to", ""},
		{"Contingency.Cause.Result", "Contingency.Purpose.Arg2-as-goal", "so that", ""},
		{"Contingency.Cause.Reason", "Contingency.Purpose.Arg1-as-goal", "", ""},
		{"Contingency.Cause.Result", "Contingency.Cause.NegResult", "", ""},
		{"Contingency", "Contingency.Cause.Reason", "since", "two"},
		{"Contingency.Cause", "", "since", ""},
		{"Contingency.Condition", "", "if", ""},
		{"Comparison.Contrast", "Contingency.Cause.Reason", "", ""}, // relabelled since it was parsed
	} {
		r := data.Relation{Senses: []data.Sense{c.sense}, Finest: c.finest}
		r.Connective.Text, r.Arg1.Text, r.Arg2.Text = c.connective, "one", "two"
		cause, effect := CauseAndEffect(&r)
		if (cause == nil) != (c.cause == "") || cause != nil && (cause.Text != c.cause || effect.Text == c.cause) {
			t.Errorf("%+v: cause %v, effect %v", c, cause, effect)
		}
	}
}

func TestTheManualHasTheseDefinitions(t *testing.T) {
	page, err := os.ReadFile("../../docs/senses.md")
	if err != nil || string(page) != Markdown() {
		t.Errorf("run: go run . senses --format markdown > docs/senses.md (%v)", err)
	}
}
