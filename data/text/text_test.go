package text_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hence/hence/data/text"
)

func TestReadFile(t *testing.T) {
	t.Chdir(t.TempDir())
	const path = "a.txt"
	for content, want := range map[string]string{
		"Café.\r\n":                       "a.txt=Café.\r\n",
		"\ufeffCafé.":                     "a.txt=Café.",
		"Caf\xe9.":                        "a.txt=Café.",
		"\xff\xfeH\x00i\x00":              "a.txt=Hi",
		"":                                "a.txt=",
		"H\x00i\x00\n\x00":                "a.txt: this looks like UTF-16 without a byte-order mark",
		"\x00H\x00i":                      "a.txt: this looks like UTF-16",
		"%PDF-1.7\n":                      "a.txt: this is a PDF file",
		"PK\x03\x04\x14\x00":              "a.txt: this is a zip archive",
		`{\rtf1\ansi Hi}`:                 "a.txt: this is an RTF document",
		"\x89PNG\r\n\x1a\n\x00\x00\x00\r": "a.txt: this is a binary file",
	} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		doc, err := text.ReadFile(path)
		if err == nil && doc.ID+"="+doc.Text != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %+v and %v, want %q", content, doc, err, want)
		}
	}
}

func TestReadLinesGoesOnAfterBadRecords(t *testing.T) {
	records := []struct{ line, want string }{
		{`{"id":"a","more":{"text":1},"text":"caf\u00e9\n"}`, "a=café\n"},
		{`{"text":"x","id": 12345678901234567890 }`, "12345678901234567890=x"},
		{`{"text":"x"}`, "f.jsonl:3=x"},
		{`{"id":"a","body":"x"}`, `in/f.jsonl.gz:4: no field "text" among ["id" "body"]`},
		{`{"id":"a","text":null}`, `in/f.jsonl.gz:5: field "text" is a JSON null`},
		{`{"id":[1],"text":"x"}`, `in/f.jsonl.gz:6: field "id" is a JSON array`},
		{`{"id":"a","text":"x`, "in/f.jsonl.gz:7: invalid JSON"},
		{`{"text":"x"}{"text":"y"}`, "in/f.jsonl.gz:8: more follows"},
		{`{"text":"x"},`, "in/f.jsonl.gz:9: more follows"},
		{`[{"text":"x"}]`, "in/f.jsonl.gz:10: not a JSON object"},
		{`{"id":"b","text":"\ud83d\ude00 \ud83d!"}`, "b=😀 \ufffd!"},
		{`{"id":"c","text":"\ud83d\ud83d\ude00 NaN","scores":[NaN,-Infinity]}`, "c=\ufffd😀 NaN"},
		{`{"text":"x","deep":` + strings.Repeat("[", 20000), "in/f.jsonl.gz:13: invalid JSON (it is nested more than 10,000"},
	}
	var content strings.Builder
	for _, r := range records {
		content.WriteString(r.line + "\r\n")
	}
	count := 0
	for doc, err := range text.ReadLines(strings.NewReader(content.String()+" \n"), "in/f.jsonl.gz", text.Fields{}) {
		want := records[count].want
		if err == nil && doc.ID+"="+doc.Text != want || err != nil && (!strings.HasPrefix(err.Error(), want) || !errors.As(err, new(*text.RecordError))) {
			t.Errorf("%s: got %+v and %v, want %q", records[count].line, doc, err, want)
		}
		count++
	}
	if count != len(records) {
		t.Errorf("%d results for %d records", count, len(records))
	}
}

func TestBinaryLinesGetOneMessage(t *testing.T) {
	var got []error
	for _, err := range text.ReadLines(strings.NewReader("%PDF-1.7\na\nb\n"), "f", text.Fields{}) {
		got = append(got, err)
	}
	if len(got) != 1 || !strings.Contains(got[0].Error(), "PDF") {
		t.Errorf("got %v", got)
	}
}

func FuzzReaders(f *testing.F) {
	f.Add("{\"id\":1e3,\"text\":\"a\\u00e9\"}\n\n{\"text\":[]}\n")
	f.Fuzz(func(t *testing.T, content string) {
		if doc, err := text.Read(strings.NewReader(content), "f"); err == nil && !utf8.ValidString(doc.Text) {
			t.Errorf("text %q is not UTF-8", doc.Text)
		}
		for doc, err := range text.ReadLines(strings.NewReader(content), "f", text.Fields{}) {
			if err == nil && (doc.ID == "" || !utf8.ValidString(doc.Text)) || err != nil && strings.Contains(err.Error(), "\n") {
				t.Errorf("got %+v and %q", doc, err)
			}
		}
	})
}

func ExampleReadLines() {
	records := strings.NewReader(`{"key": 7, "body": "We left."}` + "\n" + `{"body": "It rained."}`)
	for doc, err := range text.ReadLines(records, "news.jsonl", text.Fields{ID: "key", Text: "body"}) {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(doc.ID, doc.Text)
	}
	// Output:
	// 7 We left.
	// news.jsonl:2: no value for field "key" among ["body"]: name the field that holds the ID
}
