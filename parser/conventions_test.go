package parser_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/parser"
)

func parseText(t *testing.T, conventions parser.Conventions, text string) *data.Document {
	t.Helper()
	doc := &data.Document{Text: text}
	p := newParser(t, builtin(t), parser.Options{Conventions: conventions, Senses: data.PDTB3})
	if err := p.Parse(doc); err != nil {
		t.Fatal(err)
	}
	return doc
}

// signalled writes each relation that has a signal as "Arg1 <signal> Arg2".
func signalled(doc *data.Document) (all []string) {
	for _, r := range doc.Relations {
		if len(r.Connective.Tokens) > 0 {
			all = append(all, fmt.Sprintf("%s <%s> %s", r.Arg1.Text, r.Connective.Text, r.Arg2.Text))
		}
	}
	return all
}

func TestBothManualsShapeRelations(t *testing.T) {
	for text, want := range map[string]string{
		"Sales fell partly because prices rose.":           "Sales fell <partly because> prices rose",
		"She resigned mostly because the pay was poor.":    "She resigned <mostly because> the pay was poor",
		"He left two weeks after the war ended.":           "He left <two weeks after> the war ended",
		"I slept for two hours before the guests came.":    "I slept for two hours <before> the guests came",
		"The firm said that sales fell because it rained.": "sales fell <because> it rained",
		"Sales fell because it rained, the firm said.":     "Sales fell <because> it rained",
		"Prices rose. But analysts said they would fall.":  "Prices rose <But> they would fall",
		"Prices rose. But I think they will fall.":         "Prices rose <But> I think they will fall",
		"Prices rose. But he did not say they would fall.": "Prices rose <But> he did not say they would fall",
		"She left after he said that he was tired.":        "She left <after> he said that he was tired",
		"It rained. This is why we left.":                  "It rained <This is why> This is why we left",
		"It rained. For this reason, we left.":             "It rained <For this reason> For this reason, we left",
		"We left because it rained (Lee et al., 2019).":    "We left <because> it rained (Lee et al., 2019)",
		`We left because it was "too wet".`:                `We left <because> it was "too wet"`,
		"The plan failed; however, we stayed.":             "The plan failed <however> we stayed",
	} {
		for _, manual := range []parser.Conventions{parser.PDTB2, parser.PDTB3} {
			if got := signalled(parseText(t, manual, text)); !slices.Equal(got, []string{want}) {
				t.Errorf("%s, %s: got %q, want %q", manual, text, got, want)
			}
		}
	}
}

func TestPDTB3HasItsOwnConnectivesAndSenses(t *testing.T) {
	for _, c := range []struct{ text, want, sense string }{
		{"Rather than polling, use webhooks.", "use webhooks <Rather than> polling", "Arg1-as-subst"},
		{"Hurry up, otherwise you will be late.", "Hurry up <otherwise> you will be late", "Arg1-as-negCond"},
		{"It was loud. Otherwise, it was fine.", "It was loud <Otherwise> it was fine", "Arg2-as-excpt"},
		{"You may go provided that you pay.", "You may go <provided that> you pay", "Arg2-as-cond"},
		{"In the event that it fails, we stop.", "we stop <In the event that> it fails", "Arg2-as-cond"},
		{"She not only wrote it but also drew it.", "She wrote it <not only but also> drew it", "Conjunction"},
		{"The road is shut, which means we walk.", "The road is shut <which means> which means we walk", "Result"},
	} {
		doc := parseText(t, parser.PDTB3, c.text)
		if got := signalled(doc); !slices.Equal(got, []string{c.want}) {
			t.Errorf("%s: got %q, want %q", c.text, got, c.want)
		} else if sense := doc.Relations[0].Sense(); !strings.HasSuffix(string(sense), c.sense) {
			t.Errorf("%s: got %s, want %s", c.text, sense, c.sense)
		}
	}
}

func TestPhrasesInOtherUsesSignalNothing(t *testing.T) {
	for _, text := range []string{
		"They provided the food.", "We met. In that room nobody spoke.", "She likes both tea and coffee.",
		"It rained. In contrast to May, June was wet.", "It rained. We left after the election.",
	} {
		if got := signalled(parseText(t, parser.PDTB3, text)); len(got) > 0 {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestNeighboursInAParagraphAreRelated(t *testing.T) {
	doc := parseText(t, parser.PDTB2, "The shop opened. It sells maps. But few come.\n\nThe owner is old; his son lives abroad.")
	var got []string
	for _, r := range doc.Relations {
		got = append(got, r.Arg1.Text+" / "+r.Arg2.Text)
	}
	want := []string{"The shop opened / It sells maps", "It sells maps / few come", "The owner is old / his son lives abroad"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyPlainTextGetsPDTB3Unasked(t *testing.T) {
	p := newParser(t, builtin(t), parser.Options{})
	doc := &data.Document{Text: "They had tea, but most stayed on deck to watch."}
	for range 2 { // the second time, the document has tokens
		if err := p.Parse(doc); err != nil {
			t.Fatal(err)
		}
		if got := p.ConventionsFor(doc); got != parser.PDTB3 {
			t.Errorf("text got %s", got)
		}
		if slices.ContainsFunc(doc.Relations, func(r data.Relation) bool { return strings.HasPrefix(r.Arg1.Text, "but") }) {
			t.Errorf("an argument has another relation's connective: %+v", doc.Relations)
		}
	}
	given := &data.Document{Text: doc.Text, Tokens: doc.Tokens, Sentences: doc.Sentences, Scheme: doc.Scheme}
	if got := p.ConventionsFor(given); got != parser.Learned {
		t.Errorf("a parsed document got %s", got)
	}
}
