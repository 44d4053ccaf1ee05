package conllu_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conllu"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/testenv"
)

// file widens each line "ID FORM XPOS HEAD DEPREL MISC", which may stop early, to ten columns.
func file(lines ...string) string {
	for i, line := range lines {
		if f := append(strings.Fields(line), "_", "_", "_", "_"); line != "" && line[0] != '#' {
			lines[i] = strings.Join([]string{f[0], f[1], "_", "_", f[2], "_", f[3], f[4], "_", f[5]}, "\t")
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

func read(input string) (docs []*data.Document, err error) {
	for doc, err := range conllu.Read(files.Text(strings.NewReader(input)), "in/notes.conllu.gz") {
		if err != nil {
			return nil, err
		}
		docs = append(docs, doc)
	}
	return docs, nil
}

// sketch brackets each token in the text, and marks sentences with / and paragraphs with ¶.
func sketch(docs []*data.Document) string {
	var b strings.Builder
	for _, doc := range docs {
		text, at := []rune(doc.Text), 0
		fmt.Fprintf(&b, "<%s %s>", doc.ID, doc.Scheme)
		for _, s := range doc.Sentences {
			mark := map[bool]string{true: "¶", false: "/"}[s.NewParagraph]
			for _, t := range doc.TokensOf(s) {
				fmt.Fprintf(&b, "%s%s[%s]", string(text[at:t.Start]), mark, string(text[t.Start:t.End]))
				at, mark = t.End, ""
			}
		}
		b.WriteString(string(text[at:]))
	}
	return b.String()
}

var goodFiles = []struct{ name, input, want string }{
	{"empty", "\n", ""},
	{"words alone", file("1 Zoë", "2 left _ _ _ SpaceAfter=No", "3 .", "", "", "1 Why"), "<notes >¶[Zoë] [left][.] /[Why]"},
	{"documents and paragraphs", file("1 a", "# newdoc id = x=y", "1 b", "", "# newpar id = p", "1 c", "", "# newdoc", "# newdoc_id = z", "1 d"),
		"<notes >¶[a]<x=y >¶[b]\n\n¶[c]<notes-3 ><z >¶[d]"},
	{"other ways to open a document", file("# newdoc docid = 1", "1 a", "# newdoc id: b", "# newdoc title = T", "1 b", "#newdoc c", "1 c",
		"", "# newdocument notes", "# newpar_block = p", "1 d"), "<1 >¶[a]<b >¶[b]<c >¶[c] /[d]"},
	{"text gives the spacing", file("# text = Go,  now", "1 Go", "2 ,", "3 now"), "<notes >¶[Go][,]  [now]"},
	{"text that disagrees", file("# text = Stay", "1 Go", "2 now"), "<notes >¶[Go] [now]"},
	{"multiword and empty nodes", file("1-2 Can't _ _ _ SpaceAfter=No", "1 Ca MD 0 root", "2 n't RB 1 advmod", "2.1 go", "3-4 gonna", "3 going VBG 1 obj", "4 to TO 3 mark"),
		"<notes ud>¶[Ca][n't][gonn][a]"},
	{"exact spaces", file(`1 a _ _ _ SpacesAfter=\r\n|SpacesBefore=\s`, `2 b _ _ _ SpacesAfter=\n\s\n`, "", `1 c _ _ _ SpacesAfter=\n`), "<notes > ¶[a]\r\n[b]\n \n¶[c]\n"},
	{"escapes", file("1 -LRB-", "2 ``", `3 1\/2`), `<notes >¶[(] ["] [1/2]`},
	{"spaCy", file("1 Eat VB 0 ROOT", "2 it PRP 1 dobj"), "<notes other>¶[Eat] [it]"},
	{"CR alone", strings.ReplaceAll(file("# newdoc id = a", "1 b"), "\n", "\r"), "<a >¶[b]"},
	{"BOM and CRLF", "\ufeff" + strings.ReplaceAll(file("# NEWDOC ID = a", "1 b", "", "1 #"), "\n", "\r\n"), "<a >¶[b] /[#]"},
}

func TestRead(t *testing.T) {
	for _, c := range goodFiles {
		docs, err := read(c.input)
		if got := sketch(docs); err != nil || got != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for input, want := range map[string]string{
		"# c\n1 a b\n":                         `:2: "1 a b" has 1 columns`,
		file("1 a", "1 b"):                     `:2: word ID "1" should be 2`,
		file("1 a _ x dep"):                    `:1: head "x" is not`,
		file("1 a _ -1 dep"):                   `:1: head "-1" is not`,
		file("1 a _ 0 root", "2 b _ 3 dep"):    `:2: head 3 of "b" is outside`,
		file("1 a _ 2 dep", "2 b _ 1 dep"):     `:1: the heads above "a" form a cycle`,
		file("1-999999999999 ab", "1 a"):       `:1: multiword token "ab" runs to word`,
		file("1-2 ab", "1 a", "2-3 bc"):        `:3: "2-3" is not a range`,
		"1\t\t_\t_\t_\t_\t_\t_\t_\t_\n":        `:1: word 1 is empty`,
		file("1 a _ 1 dep", "# newdoc", "1 b"): `:1: the heads above`,
	} {
		if _, err := read(input); err == nil || !strings.Contains(err.Error(), "notes.conllu.gz"+want) {
			t.Errorf("%q: got %v, want %s", input, err, want)
		}
	}
}

func TestReadingGoesOnAfterAFaultyDocument(t *testing.T) {
	input := file("1 a _ 1 dep", "# newdoc", "1 b", "# newdoc", "2 c", "3 c", "# newdoc", "1 d")
	var got []string
	for doc, err := range conllu.Read(strings.NewReader(input), "f") {
		if err != nil {
			got = append(got, err.Error()[:len("f:1")])
		} else {
			got = append(got, doc.ID)
		}
	}
	if want := []string{"f:1", "f-2", "f:5", "f-4"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

// endless repeats a text.
type endless string

func (e endless) Read(b []byte) (int, error) {
	if len(b) < len(e) {
		return copy(b, strings.Repeat("\n", len(b))), nil
	}
	return copy(b, e), nil
}

func TestEndlessDocumentIsRefused(t *testing.T) {
	comment := "# " + strings.Repeat("x", 1000)
	for _, err := range conllu.Read(endless(file(comment, "1 a", "")), "f") {
		if err == nil || !strings.Contains(err.Error(), "limit of 128 MB") {
			t.Errorf("got %v", err)
		}
		break
	}
}

func TestWriteKeepsTextAndOffsets(t *testing.T) {
	doc := &data.Document{ID: "a", Text: "# Hi\n\nWe\t|\\s go.\u00a0No\n", Scheme: data.UD,
		Tokens: []data.Token{
			{Word: "Hi", Tag: "UH", Label: "root", Start: 2, End: 4}, {Word: "We", Tag: "PRP", Label: "nsubj", Head: 2, Start: 6, End: 8},
			{Word: "go", Tag: "VBP", Label: "root", Start: 13, End: 15}, {Word: ".", Start: 15, End: 16}, {Word: "No", Start: 17, End: 19}},
		Sentences: []data.Sentence{
			{Range: data.Range{End: 1}, NewParagraph: true}, {Range: data.Range{Start: 1, End: 4}, NewParagraph: true}, {Range: data.Range{Start: 4, End: 5}}}}
	var b bytes.Buffer
	if err := conllu.Write(&b, doc, func(token int) string { return fmt.Sprint("N=", token) }); err != nil {
		t.Fatal(err)
	}
	var got conllu.Annotated
	for got = range conllu.ReadAnnotated(&b, "b") {
	}
	if !reflect.DeepEqual(got.Document, doc) {
		t.Fatalf("got %+v, want %+v", got.Document, doc)
	}
	if row := got.Rows[2]; row.Line != 11 || row.Item("N") != "2" {
		t.Errorf("third row = %+v", row)
	}
}

func TestCorpusTextIsRebuilt(t *testing.T) {
	dev := testenv.Shared(t, "data", "gdtb", "dev")
	paths, _ := filepath.Glob(filepath.Join(dev, "conllu", "*"))
	if len(paths) == 0 {
		t.Fatal("no files")
	}
	for _, path := range paths {
		for doc, err := range conllu.ReadFile(path) {
			if err != nil {
				t.Fatal(err)
			}
			raw, err := files.ReadText(filepath.Join(dev, "raw", doc.ID))
			if err != nil || strings.TrimSpace(raw) != doc.Text {
				t.Errorf("%s: the text differs from the raw file (%v)", doc.ID, err)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range goodFiles {
		f.Add(c.input)
	}
	f.Fuzz(func(t *testing.T, input string) {
		docs, _ := read(input)
		sketch(docs) // panics unless the offsets are in order and inside the text
		for _, doc := range docs {
			var b strings.Builder
			if err := conllu.Write(&b, doc, nil); err != nil {
				t.Fatal(err)
			}
			again, err := read(b.String())
			if err != nil || len(again) != 1 || len(again[0].Tokens) != len(doc.Tokens) {
				t.Fatalf("cannot read back %q: %v", b.String(), err)
			}
		}
	})
}

func ExampleWrite() {
	doc := &data.Document{ID: "note", Text: "Go!",
		Tokens: []data.Token{
			{Word: "Go", Tag: "VB", Label: "root", End: 2},
			{Word: "!", Tag: ".", Label: "punct", Head: 1, Start: 2, End: 3}},
		Sentences: []data.Sentence{{Range: data.Range{End: 2}}}}
	if err := conllu.Write(os.Stdout, doc, nil); err != nil {
		fmt.Println(err)
	}
	// Output:
	// # newdoc id = note
	// # sent_id = note-1
	// # text = Go!
	// 1	Go	_	VERB	VB	_	0	root	_	SpaceAfter=No
	// 2	!	_	PUNCT	.	_	1	punct	_	_
}
