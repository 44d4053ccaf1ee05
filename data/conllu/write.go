package conllu

import (
	"cmp"
	"io"
	"net/url"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/hence/hence/data"
)

var oneLine = strings.NewReplacer("\t", " ", "\n", " ", "\r", " ")

// Write writes one document, as the official validator wants it. It records the
// spacing, so that reading it back gives the same text and offsets. misc, unless
// nil, returns further MISC items for a token of the document, joined by "|", or "".
func Write(w io.Writer, doc *data.Document, misc func(token int) string) error {
	id, text := norm.NFC.String(oneLine.Replace(doc.ID)), data.NewSlicer(doc.Text)
	if _, err := io.WriteString(w, "# newdoc id = "+id+"\n"); err != nil {
		return err
	}
	sentenceID := escapeID(doc.ID) + "-"
	var b []byte
	for n, sentence := range doc.Sentences {
		b = b[:0]
		if sentence.NewParagraph && (n == 0 || !touchesNext(doc, sentence.Start-1)) {
			b = append(b, "# newpar\n"...)
		}
		b = append(b, "# sent_id = "+sentenceID+strconv.Itoa(n+1)+"\n"...)
		b = appendText(b, doc, sentence)
		for i := sentence.Start; i < sentence.End; i++ {
			usualGap := wordGap
			if i+1 == sentence.End && n+1 < len(doc.Sentences) && doc.Sentences[n+1].NewParagraph {
				usualGap = paragraphGap
			}
			items := spacing(doc, text, i, usualGap)
			if word := doc.Tokens[i].Word; word != "" && word != formOf(&doc.Tokens[i]) {
				items = joinItems(items, writtenItem+"="+escapeItem(word))
			}
			if misc != nil {
				items = joinItems(misc(i), items)
			}
			b = appendWord(b, i-sentence.Start+1, &doc.Tokens[i], items)
		}
		b = append(b, '\n')
		if _, err := w.Write(b); err != nil {
			return err
		}
	}
	return nil
}

// oneField gives a user's text as a column may have it: composed, and with single spaces inside.
func oneField(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r >= utf8.RuneSelf }) {
		return text
	}
	return norm.NFC.String(strings.Join(strings.FieldsFunc(text, isSpace), " "))
}

// isSpace has the separators too, as Python does.
func isSpace(r rune) bool { return unicode.IsSpace(r) || '\x1c' <= r && r <= '\x1f' }

// escapeID percent-encodes what a sent_id may not have, so that different IDs stay different.
func escapeID(id string) string {
	var b strings.Builder
	composed := norm.NFC.IsNormalString(id)
	for _, r := range id {
		if isSpace(r) || r == '/' || r == '%' || !composed && r >= utf8.RuneSelf {
			b.WriteString(url.PathEscape(string(r)))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func formOf(t *data.Token) string { return cmp.Or(oneField(t.Word), absent) }

// touchesNext reports whether the next token follows at once. One that would
// then compose with this one, as a lone accent does, is kept apart.
func touchesNext(doc *data.Document, token int) bool {
	if token+1 == len(doc.Tokens) {
		return false
	}
	next := &doc.Tokens[token+1]
	return next.Start == doc.Tokens[token].End && norm.NFC.PropertiesString(formOf(next)).BoundaryBefore()
}

func appendText(b []byte, doc *data.Document, sentence data.Sentence) []byte {
	b = append(b, "# text = "...)
	for i := sentence.Start; i < sentence.End; i++ {
		b = append(b, formOf(&doc.Tokens[i])...)
		if i+1 < sentence.End && !touchesNext(doc, i) {
			b = append(b, ' ')
		}
	}
	return append(b, '\n')
}

func appendWord(b []byte, id int, t *data.Token, misc string) []byte {
	var fields [columns]string
	fields[formColumn], fields[uposColumn], fields[tagColumn], fields[miscColumn] = t.Word, universalTag(t), t.Tag, misc
	if t.Label != "" {
		fields[headColumn], fields[labelColumn] = strconv.Itoa(t.Head), t.Label
	}
	b = strconv.AppendInt(b, int64(id), 10)
	for _, field := range fields[formColumn:] {
		b = append(append(b, '\t'), cmp.Or(oneField(field), absent)...)
	}
	return append(b, '\n')
}

func joinItems(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + "|" + b
}

// spacing returns the MISC items that say what surrounds a token.
func spacing(doc *data.Document, text data.Slicer, token int, usualGap string) string {
	t, last := &doc.Tokens[token], token+1 == len(doc.Tokens)
	next := text.Len()
	if !last {
		next = doc.Tokens[token+1].Start
	}
	var after string
	switch gap := text.Slice(data.Range{Start: t.End, End: next}); {
	case touchesNext(doc, token):
		after = "SpaceAfter=No"
	case !last && next == t.End:
		after = touchesItem + "=Yes"
	case gap != "" && (last || gap != usualGap):
		after = "SpacesAfter=" + escapeItem(gap)
	}
	if token == 0 && t.Start > 0 && doc.Text != "" {
		return joinItems(after, "SpacesBefore="+escapeItem(text.Slice(data.Range{End: t.Start})))
	}
	return after
}
