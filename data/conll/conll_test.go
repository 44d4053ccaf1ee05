package conll_test

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
)

// The text has a byte that is not UTF-8, as three WSJ files do.
const (
	wsjText   = ".START \n\nIt\xd5s (well-off).\n\nYes.\n"
	wsjParses = `{"a": {"sentences": [
{"dependencies": [["nsubj", "well-off-3", "It-1"], ["root", "ROOT-0", "well-off-3"], ["dobj", "well-off-3'", "It-1"]], "parsetree": "(())", "words": [
 ["It", {"CharacterOffsetBegin": 9, "CharacterOffsetEnd": 11, "Linkers": ["arg1_1"], "PartOfSpeech": "PRP"}],
 ["-LRB-", {"CharacterOffsetBegin": 14, "CharacterOffsetEnd": 15, "Linkers": [], "PartOfSpeech": "-LRB-"}],
 ["well-off", {"CharacterOffsetBegin": 15, "CharacterOffsetEnd": 23, "Linkers": [], "PartOfSpeech": "JJ"}]]},
{"dependencies": [], "words": []},
{"dependencies": [], "words": [["Yes", {"CharacterOffsetBegin": 27, "CharacterOffsetEnd": 30, "PartOfSpeech": "UH"}]]}]}}`
	wsjRelation = `{"DocID": "a", "ID": 7, "Type": "Implicit", "Sense": ["Expansion.List"], "Connective": {"RawText": "and"},` +
		` "Arg1": {"TokenList": [[9, 11, 0, 0, 0], [15, 23, 2, 0, 2]]}, "Arg2": {"TokenList": [3]}}`
)

func read(t *testing.T, contents map[string]string) (docs []*data.Document, warnings []string, err error) {
	folder := t.TempDir()
	for name, content := range contents {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	dataset, err := conll.Open(folder)
	if err != nil {
		return nil, nil, err
	}
	dataset.Warn = func(message string) { warnings = append(warnings, message) }
	path, err := dataset.RelationsPath()
	if err != nil {
		return nil, nil, err
	}
	for doc, err := range dataset.Annotated(path) {
		if err != nil {
			return nil, nil, err
		}
		docs = append(docs, doc)
	}
	return docs, warnings, nil
}

func TestDatasetAsPeopleHaveIt(t *testing.T) {
	want := []*data.Document{{
		ID: "a", Text: ".START \n\nItÕs (well-off).\n\nYes.\n",
		Tokens: []data.Token{
			{Word: "It", Tag: "PRP", Label: "nsubj", Head: 3, Start: 9, End: 11}, {Word: "(", Tag: "-LRB-", Start: 14, End: 15},
			{Word: "well-off", Tag: "JJ", Label: "root", Start: 15, End: 23}, {Word: "Yes", Tag: "UH", Start: 27, End: 30},
		},
		Sentences: []data.Sentence{{Range: data.Range{End: 3}, NewParagraph: true}, {Range: data.Range{Start: 3, End: 4}, NewParagraph: true}},
		Scheme:    data.UD,
		Relations: []data.Relation{{
			DocID: "a", ID: 7, Type: data.Implicit, Senses: []data.Sense{"Expansion.List"}, Connective: data.Part{Text: "and"},
			Arg1: data.Part{Tokens: data.SpanOf(0, 2)}, Arg2: data.Part{Tokens: data.SpanOf(3)},
		}},
	}}
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	if _, err := w.Write([]byte(wsjParses)); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(wsjParses)
	for name, contents := range map[string]map[string]string{
		"2016":    {"parses.json": wsjParses, "relations.json": wsjRelation, "raw/a": wsjText},
		"2015":    {"pdtb-parses.json.gz": zipped.String(), "pdtb-data.json": wsjRelation + "\n", "raw/a": wsjText},
		"Windows": {"Parses.JSON": wide, "relations.json": "\uFEFF\r\n" + wsjRelation + "\r\n\r\n", "raw/a": strings.ReplaceAll(wsjText, "\n", "\r\n")},
	} {
		if got, warnings, err := read(t, contents); err != nil || warnings != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v, %v", name, got, warnings, err)
		}
	}
}

func TestUnusableRawTextGivesOneWarning(t *testing.T) {
	two := strings.TrimSuffix(wsjParses, "}") + `, "../b": {"sentences": []}}`
	for want, contents := range map[string]map[string]string{
		"has no text":           {"parses.json": two, "relations.json": ""},
		"is not at the offsets": {"parses.json": wsjParses, "relations.json": "", "raw/a": "Some other text altogether, and longer."},
	} {
		docs, warnings, err := read(t, contents)
		if err != nil || len(warnings) != 1 || !strings.Contains(warnings[0], want) || docs[0].Sentences[1].NewParagraph {
			t.Errorf("%s: got %v, %v", want, warnings, err)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for _, c := range []struct{ parses, relations, want string }{
		{wsjParses[:200], "", `document "a": sentence 1: the JSON is cut short`},
		{"", "", "cut short"},
		{"[]", "", "the file is a list, but must be an object"},
		{`{"a": {}}`, "", `it has no "sentences"`},
		{`{"a": {"sentences": []}, "a": {"sentences": []}}`, "", `"a" appears twice`},
		{`{} {}`, "", "more JSON follows"},
		{strings.Replace(wsjParses, "It-1", "It-9", 1), "", "out of range: it has 3 words"},
		{strings.Replace(wsjParses, `End": 11`, `End": "11"`, 1), "", "CharacterOffsetEnd is a string"},
		{wsjParses, "\n" + strings.Replace(wsjRelation, "[3]", "[4]", 1), "relations.json:2: Arg2 has token index 4, but document a has 4 tokens"},
		{wsjParses, strings.Replace(wsjRelation, "[3]", "[-1]", 1), "relations.json:1: a token index is out of range"},
		{wsjParses, strings.Replace(wsjRelation, `"a"`, `"b"`, 1), `relations.json:1: document "b" is not in`},
		{wsjParses, wsjRelation[:50], "relations.json:1: the JSON is cut short"},
		{wsjParses, `{"DocID": "a"}`, "needs an Arg1 and an Arg2"},
	} {
		if _, _, err := read(t, map[string]string{"parses.json": c.parses, "relations.json": c.relations}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestParsesInSmallReads(t *testing.T) {
	tokens := 0
	for doc, err := range conll.ReadParses(iotest.DataErrReader(iotest.OneByteReader(strings.NewReader(wsjParses))), "p") {
		if err != nil {
			t.Fatal(err)
		}
		tokens += len(doc.Tokens)
	}
	if tokens != 4 {
		t.Errorf("got %d tokens, want 4", tokens)
	}
}

func TestSystemOutput(t *testing.T) {
	doc := &data.Document{
		ID: "a", Text: `We "left" é`, Tokens: []data.Token{{Start: 0, End: 2}, {Start: 3, End: 9}, {Start: 10, End: 11}},
		Relations: []data.Relation{{
			ID: 1, Type: data.Implicit, Senses: []data.Sense{"EntRel"}, Confidence: 0.123456,
			Arg1: data.Part{Tokens: data.SpanOf(0, 2)}, Arg2: data.Part{Tokens: data.SpanOf(1)},
		}},
	}
	doc.Locate()
	const want = `{"DocID":"a","ID":1,"Type":"Implicit","Sense":["EntRel"],"Confidence":0.1235,` +
		`"Connective":{"TokenList":[],"CharacterSpanList":[],"RawText":""},` +
		`"Arg1":{"TokenList":[0,2],"CharacterSpanList":[[0,2],[10,11]],"RawText":"We é"},` +
		`"Arg2":{"TokenList":[1],"CharacterSpanList":[[3,9]],"RawText":"\"left\""}}` + "\n"
	if got := string(conll.AppendRelations(nil, doc.Relations)); got != want {
		t.Errorf("got %s", got)
	}
}

func FuzzReadParses(f *testing.F) {
	f.Add(wsjParses)
	f.Fuzz(func(t *testing.T, parses string) {
		for doc, err := range conll.ReadParses(strings.NewReader(parses), "p") {
			if err == nil && len(doc.Tokens) <= data.MaxSentence && doc.CheckSentences() != nil {
				t.Error(doc.CheckSentences())
			}
		}
	})
}

func FuzzDecodeRelation(f *testing.F) {
	f.Add([]byte(wsjRelation))
	f.Fuzz(func(t *testing.T, line []byte) {
		first, err := conll.DecodeRelation(line)
		if err != nil {
			return
		}
		second, err := conll.DecodeRelation(conll.AppendRelations(nil, []data.Relation{first}))
		if err != nil || !first.Arg1.Tokens.Equal(second.Arg1.Tokens) || first.DocID != second.DocID {
			t.Errorf("%+v comes back as %+v, %v", first, second, err)
		}
	})
}

func TestReadingGoesOnAfterAFaultyDocument(t *testing.T) {
	member := strings.TrimSuffix(strings.TrimPrefix(wsjParses, `{"a": `), "}")
	for _, faulty := range []string{
		`[]`, `{}`, `{"sentences": [{"words": 1}, {"words": []}], "more": 1}`,
		strings.Replace(member, `End": 11`, `End": 1.5`, 1),
		strings.Replace(member, "It-1", "It-9", 1),
	} {
		var got []string
		for doc, err := range conll.ReadParses(strings.NewReader(`{"a":`+member+`,"b":`+faulty+`,"c":`+member+`}`), "f") {
			if err != nil {
				got = append(got, err.Error()[:len(`f: document "b"`)])
			} else {
				got = append(got, doc.ID)
			}
		}
		if want := []string{"a", `f: document "b"`, "c"}; !reflect.DeepEqual(got, want) {
			t.Errorf("%.40s: got %q", faulty, got)
		}
	}
}

func TestNaNInAnUnusedField(t *testing.T) {
	line := strings.Replace(wsjRelation, "{", `{"loss": NaN, `, 1)
	if r, err := conll.DecodeRelation([]byte(line)); err != nil || r.ID != 7 {
		t.Errorf("got %+v, %v", r, err)
	}
}
