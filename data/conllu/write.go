package conllu

import (
	"cmp"
	"io"
	"strconv"
	"strings"

	"github.com/hence/hence/data"
)

// oneField keeps a user's text from starting a column or a line.
var oneField = strings.NewReplacer("\t", " ", "\n", " ", "\r", " ")

// Write writes one document. It records the spacing, so that reading it back
// gives the same text and offsets. misc, unless nil, returns further MISC items
// for a token of the document, joined by "|", or "".
func Write(w io.Writer, doc *data.Document, misc func(token int) string) error {
	id, text := oneField.Replace(doc.ID), data.NewSlicer(doc.Text)
	if _, err := io.WriteString(w, "# newdoc id = "+id+"\n"); err != nil {
		return err
	}
	var b []byte
	for n, sentence := range doc.Sentences {
		b = b[:0]
		if sentence.NewParagraph {
			b = append(b, "# newpar\n"...)
		}
		b = append(b, "# sent_id = "+id+"-"+strconv.Itoa(n+1)+"\n"...)
		b = append(b, "# text = "+oneField.Replace(doc.Words(data.Span{sentence.Range}))+"\n"...)
		for i := sentence.Start; i < sentence.End; i++ {
			usualGap := wordGap
			if i+1 == sentence.End && n+1 < len(doc.Sentences) && doc.Sentences[n+1].NewParagraph {
				usualGap = paragraphGap
			}
			items := spacing(doc, text, i, usualGap)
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

func appendWord(b []byte, id int, t *data.Token, misc string) []byte {
	var fields [columns]string
	fields[formColumn], fields[uposColumn], fields[tagColumn], fields[miscColumn] = t.Word, universalTag(t), t.Tag, misc
	if t.Label != "" {
		fields[headColumn], fields[labelColumn] = strconv.Itoa(t.Head), t.Label
	}
	b = strconv.AppendInt(b, int64(id), 10)
	for _, field := range fields[formColumn:] {
		b = append(append(b, '\t'), oneField.Replace(cmp.Or(field, absent))...)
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
	case !last && next == t.End:
		after = "SpaceAfter=No"
	case gap != "" && (last || gap != usualGap):
		after = "SpacesAfter=" + escapeSpaces.Replace(gap)
	}
	if token == 0 && t.Start > 0 && doc.Text != "" {
		return joinItems(after, "SpacesBefore="+escapeSpaces.Replace(text.Slice(data.Range{End: t.Start})))
	}
	return after
}
