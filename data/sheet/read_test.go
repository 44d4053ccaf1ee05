package sheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hence/hence/data/text"
	"github.com/hence/hence/internal/testenv"
)

// describe lists what is read: ID=text and other columns, or the error.
func describe(content string, fields text.Fields) string {
	var results []string
	for doc, err := range Read(strings.NewReader(content), "in/t.csv", fields) {
		if err != nil {
			results = append(results, err.Error())
			continue
		}
		result := doc.ID + "=" + doc.Text
		for _, field := range doc.Fields {
			result += " " + field.Name + ":" + field.Value
		}
		results = append(results, result)
	}
	return strings.Join(results, " | ")
}

func TestTablesAsTheyAreSaved(t *testing.T) {
	for content, want := range map[string]string{
		"id,text\na,\"One, two\"\nb,\n":                               "a=One, two | b=",
		"ID; Text ;Mark\r\na;One, two;3,5\r\n;;\r\n\r\nb;x\r\n":       "a=One, two Mark:3,5 | b=x Mark:",
		"sep=;\nEssays, spring;\nExported;2020\n;\npupil;text\np;x\n": "t.csv:1=x pupil:p",
		"Essays, spring\npupil,text\np,x":                             "t.csv:1=x pupil:p",
		"\"Pupil\nname\",text,,\np,x,,\n":                             "t.csv:1=x Pupil\nname:p",
		",text\n0,x\n":                                                "t.csv:1=x column_1:0",
		"id,text\r\na,\"x\r\n\r\ny\nz\"\r\n":                          "a=x\r\n\r\ny\nz",
		"id,text\ra,x\rb,y\r":                                         "a=x | b=y",
		"id\ttext\na\t\"Stop,\" he said.\nb\t\"Open\nc\tA \"word\"\n": `a="Stop," he said. | b="Open | c=A "word"`,
		"id, text\na, \"x, y\"\nb,5\" nails\n":                        `a=x, y | b=5" nails`,
		"text\nOne, two; three\n\"x\ny\"\n":                           "t.csv:1=One, two; three | t.csv:2=x\ny",
		"essay\nWe left, and it rained.\n":                            "t.csv:1=We left, and it rained.",
		"id,text\na,x\n\uFEFFid,text\nb,y\n":                          "a=x | b=y",
		"doc_id,text\na,x\n":                                          "a=x",
		"Text,text\nx,y\n":                                            "t.csv:1=y Text:x",
		"\n\n":                                                        "",
	} {
		if got := describe(content, text.Fields{}); got != want {
			t.Errorf("%q gives %q, not %q", content, got, want)
		}
	}
}

func TestFaultsNameTheirCause(t *testing.T) {
	for _, c := range []struct {
		content string
		fields  text.Fields
		want    string
	}{
		{"Report\nid;title;body\n1;a;b, c", text.Fields{}, `no column "text" among ["id" "title" "body"]`},
		{"id,kind,body\n1,text,Hello", text.Fields{}, `among ["id" "kind" "body"]`},
		{"We left early.\nIt rained all day.", text.Fields{}, "add a header row"},
		{"id,Body\n1,x", text.Fields{ID: "key", Text: "body"}, `no column "key" among ["id" "Body"]`},
		{"key,text\n,x\nb,y", text.Fields{ID: "key"}, `t.csv:2: no value in column "key", which holds the ID | b=y`},
		{"text,text\nx,y", text.Fields{}, "two columns"},
		{"id,text\na,x, y\nb,z", text.Fields{}, "t.csv:2: the header has 2 cells and this row 3"},
		{"id,text\na,x\ny\n", text.Fields{}, "t.csv:3: the header has 2 cells and this row 1"},
		{"id,text\na,\"x\nb,y\n", text.Fields{}, "t.csv:2: " + errQuote.Error() + " | b=y"},
		{"PK\x03\x04\x00\x00", text.Fields{}, "not a table in plain text"},
	} {
		if got := describe(c.content, c.fields); !strings.Contains(got, c.want) {
			t.Errorf("%q gives %q, without %q", c.content, got, c.want)
		}
	}
}

func TestProseDoesNotStartATable(t *testing.T) {
	for head, want := range map[string]bool{
		"id\ttext\n1\tWe left.\n":                true,
		",text\n0,\"We left\n":                   true,
		"ID\tbody\n1\tWe left.\n":                true,
		"He said, did, and hid.\nSo, we, too.\n": false,
		"Text\nWe left.\n":                       false,
		"Sound, text, and film\nare, all, here.": false,
	} {
		if StartsTable([]byte(head), text.Fields{}) != want {
			t.Errorf("%q: want %v", head, want)
		}
	}
}

func TestARowIsReadBeforeTheNextComes(t *testing.T) {
	source, sink := io.Pipe()
	defer source.Close()
	go fmt.Fprint(sink, "id,text\na,\"x\ny\"\n")
	next, stop := iter.Pull2(Read(source, "", text.Fields{}))
	defer stop()
	if doc, err, _ := next(); err != nil || doc.Text != "x\ny" {
		t.Errorf("got %v, %v", doc, err)
	}
}

func TestAnyTextComesBack(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		var content strings.Builder
		w := csv.NewWriter(&content)
		w.Comma = rapid.SampledFrom([]rune(",;\t")).Draw(t, "separator")
		cell := rapid.StringOf(rapid.SampledFrom([]rune("aé ,;\t\"\r\n"))).Draw(t, "cell")
		if err := w.WriteAll([][]string{{"id", "text"}, {"a", cell}, {"b", "x"}}); err != nil {
			t.Fatal(err)
		}
		if got := describe(content.String(), text.Fields{}); got != "a="+cell+" | b=x" {
			t.Errorf("%q gives %q", &content, got)
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add("title\nid;text\n1;\"a\r\nb\"\n2;\"c\" d\n")
	f.Fuzz(func(t *testing.T, content string) {
		StartsTable([]byte(content), text.Fields{})
		for doc, err := range Read(strings.NewReader(content), "f", text.Fields{}) {
			if err == nil && doc.ID == "" || err != nil && strings.Contains(err.Error(), "\n") {
				t.Errorf("got %+v and %q", doc, err)
			}
		}
	})
}
