package testenv

import (
	"strconv"
	"strings"

	"github.com/hence/hence/data"
)

// Document builds a document from sentences whose tokens are written
// word/TAG/head/label, with the later fields optional. A sentence that begins
// with "¶ " starts a paragraph.
func Document(sentences ...string) *data.Document {
	doc := &data.Document{ID: "test"}
	for i, sentence := range sentences {
		sentence, newParagraph := strings.CutPrefix(sentence, "¶ ")
		start := len(doc.Tokens)
		for item := range strings.FieldsSeq(sentence) {
			fields := append(strings.Split(item, "/"), "", "", "")
			head, _ := strconv.Atoi(fields[2]) // absent for a token without a head
			offset := len([]rune(doc.Text))
			doc.Tokens = append(doc.Tokens, data.Token{
				Word: fields[0], Tag: fields[1], Head: head, Label: fields[3], Start: offset, End: offset + len([]rune(fields[0])),
			})
			doc.Text += fields[0] + " "
		}
		doc.Sentences = append(doc.Sentences, data.Sentence{Range: data.Range{Start: start, End: len(doc.Tokens)}, NewParagraph: newParagraph || i == 0})
	}
	doc.Scheme = data.DetectScheme(doc.Tokens)
	return doc
}

// Show writes the words of a span, with " … " at each gap.
func Show(doc *data.Document, span data.Span) string {
	runs := make([]string, len(span))
	for i, r := range span {
		runs[i] = doc.Words(data.Span{r})
	}
	return strings.Join(runs, " … ")
}
