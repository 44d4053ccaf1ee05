package pdtb

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/token"
)

func row(fields int, filled map[int]string) string {
	line := make([]string, fields)
	for i, value := range filled {
		line[i] = value
	}
	return strings.Join(line, "|") + "\n"
}

func TestReadRows(t *testing.T) {
	want := data.Relation{
		Type: data.Implicit, Senses: []data.Sense{"Comparison.Contrast", "Temporal.Synchrony"}, Connective: data.Part{Text: "but"},
		Arg1: data.Part{Chars: data.Span{{Start: 0, End: 4}, {Start: 9, End: 12}}}, Arg2: data.Part{Chars: data.Span{{Start: 14, End: 20}}},
	}
	annotator := map[int]string{0: "Implicit", 7: "but", 8: "comparison.contrast ", 11: "Temporal.Synchrony", 14: "0..4;9..12", 20: "14..20"}
	for name, line := range map[string]string{
		"PDTB-2":          row(48, map[int]string{0: "Implicit", 9: "but", 11: "Comparison.Contrast", 13: "Temporal.Synchrony", 22: "0..4;9..12", 32: "14..20"}),
		"PDTB-3":          row(34, annotator),
		"appended fields": row(48, annotator),
	} {
		rows, err := ReadRows(strings.NewReader("\r\n"+line), "a")
		if err != nil || len(rows) != 1 || !reflect.DeepEqual(rows[0].Relation, want) || rows[0].PDTB2 != (name == "PDTB-2") {
			t.Errorf("%s: %+v, %v", name, rows, err)
		}
	}
	for line, message := range map[string]string{
		"Explicit|1..2\n":                               `a:1: "Explicit|1..2" has 2 fields`,
		row(34, map[int]string{0: "Odd"}):               `unknown relation type "Odd"`,
		row(34, map[int]string{0: "NoRel", 14: "9..2"}): `Arg1: "9..2" is not a span list`,
		row(49, map[int]string{0: "NoRel"}):             "remove any |",
	} {
		if _, err := ReadRows(strings.NewReader(line), "a"); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %s", err, message)
		}
	}
}

// FuzzReadRows checks that whatever is read is written so that it reads the same.
func FuzzReadRows(f *testing.F) {
	f.Add(row(34, map[int]string{0: "Explicit", 1: "5..8", 8: "Expansion.Conjunction", 14: "0..4", 20: "9..12;14..15"}))
	f.Add(row(48, map[int]string{0: "EntRel", 22: "0..4", 32: "5..9"}))
	f.Add(nativeFile)
	f.Fuzz(func(t *testing.T, file string) {
		rows, _ := ReadRows(strings.NewReader(file), "a")
		for _, first := range rows {
			if strings.Contains(file, rule) && strings.Contains(file, "|") {
				continue // the text of a .pdtb file may hold what a row cannot
			}
			if first.Rejected || strings.Contains(file, "\r") {
				continue
			}
			again, err := ReadRows(strings.NewReader(string(AppendRows(nil, []data.Relation{first.Relation}))), "b")
			if err != nil || len(again) != 1 || !reflect.DeepEqual(again[0].Relation, first.Relation) {
				t.Fatalf("%+v came back as %+v, %v", first, again, err)
			}
		}
	})
}

func readOne(t *testing.T, gold, raw string) (*Corpus, *data.Document, error) {
	t.Helper()
	folders := [2]string{t.TempDir(), t.TempDir()}
	for i, content := range [...]string{gold, raw} {
		if err := os.WriteFile(filepath.Join(folders[i], "a"), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	c, err := Open(folders[0], folders[1])
	if err != nil {
		t.Fatal(err)
	}
	for doc, err := range c.Documents(func(string) bool { return true }) {
		return c, doc, err
	}
	return c, nil, nil
}

func TestOffsetsIndexTheAnnotatedText(t *testing.T) {
	const text = "Café\n\nTitle\n\nWe left because it rained."
	because := func(shift int) string {
		at := func(start, end int) string { return fmt.Sprintf("%d..%d", start+shift, end+shift) }
		return row(34, map[int]string{0: "Explicit", 1: at(21, 28), 8: "Contingency.Cause.Reason", 14: at(13, 20), 20: at(29, 39)})
	}
	windows := strings.ReplaceAll(text, "\n", "\r\n")
	for _, c := range []struct {
		name, raw     string
		shift, faults int
	}{
		{"UTF-8", text, 0, 0},
		{"Latin-1", strings.ReplaceAll(text, "é", "\xe9"), 0, 0},
		{"a mark that counts", "\uFEFF" + text, 1, 0},
		{"CRLF that counts", windows, 4, 0},
		{"a mark added later", "\uFEFF" + text, 0, 1},
		{"a mark lost later", text, 1, 1},
		{"CRLF added later", windows, 0, 1},
	} {
		corpus, doc, err := readOne(t, because(c.shift), c.raw)
		if err != nil || doc.Relations[0].Arg2.Text != "it rained." || len(corpus.Faults.Lines()) != c.faults {
			t.Errorf("%s: %+v, %v, %v", c.name, doc, err, corpus.Faults.Lines())
		}
	}
	if _, _, err := readOne(t, because(100), text); err == nil || !strings.Contains(err.Error(), "past the end") {
		t.Errorf("offsets of another text: %v", err)
	}
}

func TestPlace(t *testing.T) {
	const text = `"They sold Acme Inc. But we kept it."`
	c, doc, err := readOne(t, row(34, map[int]string{0: "Explicit", 1: "21..24", 8: "Comparison.Concession.Arg2-as-denier", 14: "0..19", 20: "25..37"}), text)
	if err != nil {
		t.Fatal(err)
	}
	doc.Tokens, _ = token.Split(text)
	c.Place(doc)
	own, shared := doc.Relations[0], c.SharedTask(doc).Relations[0]
	got := []string{own.Arg1.Text, shared.Arg1.Text, shared.Arg2.Text, string(shared.Sense()), strings.Join(c.Faults.Lines(), "")}
	want := []string{`"They sold Acme Inc`, "They sold Acme Inc.", "we kept it", "Comparison.Concession", "relations widened to whole tokens: 1, such as a at 25..37"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAlign(t *testing.T) {
	align := func(text, words string) (string, error) {
		doc, parsed := &data.Document{ID: "a", Text: text}, new(data.Document)
		for word := range strings.FieldsSeq(words) {
			parsed.Tokens = append(parsed.Tokens, data.Token{Word: word})
		}
		err := Align(doc, parsed)
		var slices []string
		for _, t := range doc.Tokens {
			slices = append(slices, data.NewSlicer(text).Slice(data.Range{Start: t.Start, End: t.End}))
		}
		return strings.Join(slices, "|"), err
	}
	got, err := align(".START \n\nA café said “don't” . . . in the U.S.\nThe colour faded away.", `A café said " do n't " ... in the U.S. . The color faded away .`)
	if want := "A|café|said|“|do|n't|”|. . .|in|the|U.S.||The|colour|faded|away|."; got != want || err != nil {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
	if _, err := align(strings.Repeat("Some text. ", 50), strings.Repeat("Other words . ", 50)); err == nil {
		t.Error("another text was aligned")
	}
	if _, err := align(strings.Repeat("Some text. ", 50), "Some text ."); err == nil {
		t.Error("a parse of the beginning alone was aligned")
	}
}

func TestSplits(t *testing.T) {
	for name, lists := range map[string]string{
		"CoNLL": "2-21/22/23", "ji": "2-20/0,1/21,22", "fold1": "2-22/0-1/23-24", "fold2": "4-24/2-3/0-1", "fold12": "24,0-19/22-23/20-21",
	} {
		got, err := ParseSplit(name)
		if want, _ := ParseSplit(lists); got != want || err != nil {
			t.Errorf("%s is not %s: %v", name, lists, err)
		}
	}
	if ji, _ := ParseSplit("ji"); !ji[2].Holds("wsj_2100") || ji[2].Holds("wsj_2300") || ji[1].Holds("GUM_news") {
		t.Error("wrong documents in Ji's split")
	}
	for _, name := range []string{"", "fold13", "2-21", "2-22/22/23", "2-25/0/1", "-1/2/3"} {
		if _, err := ParseSplit(name); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
}

func ExampleReadRows() {
	rows, _ := ReadRows(strings.NewReader("Explicit|8..15||||||because|Contingency.Cause.Reason||||||0..7||||||16..25|||||||||||8..15||"), "gold/a")
	fmt.Println(rows[0].Sense(), rows[0].Arg2.Chars)
	// Output: Contingency.Cause.Reason [{16 25}]
}
