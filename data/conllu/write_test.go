package conllu

import (
	"bytes"
	"os/exec"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/testenv"
)

// oddDocuments have IDs, words and gaps that the format does not take as they are.
func oddDocuments() (docs []*data.Document) {
	ids := []string{"my essays/2020/a b.txt", "my%20essays%2F2020%2Fa%20b.txt", "a\u2003b", "a_b"}
	gaps := []string{"\u2003", "\f\r\n", "", "\u2028 \x1c", "\u00a0\u0085", " <b>|\\s\u0301", ""}
	words := []string{"Cafe\u0301", ".  .\n.", "a", "\u0301", "\u212b", "10\u00a0000", "end"}
	for _, id := range ids {
		doc := &data.Document{ID: id, Text: "\v"}
		for i, word := range words {
			start := utf8.RuneCountInString(doc.Text)
			token := data.Token{Word: word, Tag: "NN", Label: "dep", Head: 1, Start: start, End: start + utf8.RuneCountInString(word)}
			doc.Tokens, doc.Text = append(doc.Tokens, token), doc.Text+word+gaps[i]
		}
		doc.Tokens[0].Label, doc.Tokens[0].Head = "root", 0
		doc.Sentences = []data.Sentence{{Range: data.Range{End: len(words)}, NewParagraph: true}}
		docs = append(docs, doc)
	}
	return docs
}

func written(t *testing.T, docs ...*data.Document) *bytes.Buffer {
	t.Helper()
	var file bytes.Buffer
	for _, doc := range docs {
		if err := Write(&file, doc, nil); err != nil {
			t.Fatal(err)
		}
	}
	return &file
}

func TestOddTextReadsBack(t *testing.T) {
	for _, doc := range oddDocuments() {
		file, read := written(t, doc).String(), 0
		for again, err := range Read(strings.NewReader(file), "a") {
			read++
			if err != nil || again.ID != doc.ID || again.Text != doc.Text || again.Tokens[6] != doc.Tokens[6] {
				t.Errorf("%+v came back as %+v, %v from\n%s", doc, again, err, file)
			}
		}
		if read != 1 {
			t.Errorf("%d documents in\n%s", read, file)
		}
	}
}

func TestOfficialValidatorAcceptsOddText(t *testing.T) {
	validator := exec.CommandContext(t.Context(), testenv.Program(t, "udvalidate"), "--lang", "en", "--level", "2")
	validator.Stdin = written(t, oddDocuments()...)
	if output, err := validator.CombinedOutput(); err != nil || !bytes.Contains(output, []byte("PASSED")) {
		t.Errorf("%v\n%s", err, output)
	}
}
