// Package disrpt reads and writes the files of the DISRPT 2025 shared task on
// PDTB-style corpora, and counts what its scorer counts.
package disrpt

import (
	"cmp"
	"io"
	"strconv"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conllu"
)

// The labels of the connective task.
const (
	begins  = "Conn=B-conn"
	inside  = "Conn=I-conn"
	outside = "Conn=O"
)

// oneField keeps a user's text from starting a column or a line.
var oneField = strings.NewReplacer("\t", " ", "\n", " ", "\r", " ")

// labels marks the explicit connectives. Each piece of one begins anew.
func labels(doc *data.Document) func(token int) string {
	marks := make([]string, len(doc.Tokens))
	for _, r := range doc.Relations {
		if r.Type != data.Explicit {
			continue
		}
		for _, piece := range r.Connective.Tokens {
			for i := piece.Start + 1; i < piece.End; i++ {
				marks[i] = cmp.Or(marks[i], inside)
			}
			marks[piece.Start] = begins
		}
	}
	return func(token int) string { return cmp.Or(marks[token], outside) }
}

// WriteCoNLLU writes a document with its syntax and a Conn label on each word.
func WriteCoNLLU(w io.Writer, doc *data.Document) error { return conllu.Write(w, doc, labels(doc)) }

// WriteTok writes a document's words with their Conn labels, without sentences.
func WriteTok(w io.Writer, doc *data.Document) error {
	b, label := []byte("# newdoc id = "+oneField.Replace(doc.ID)+"\n"), labels(doc)
	for i, t := range doc.Tokens {
		b = strconv.AppendInt(b, int64(i+1), 10)
		b = append(b, "\t"+oneField.Replace(cmp.Or(t.Word, "_"))+"\t_\t_\t_\t_\t_\t_\t_\t"+label(i)+"\n"...)
	}
	_, err := w.Write(append(b, '\n'))
	return err
}

// markOf returns a token's label. One without any is outside.
func markOf(row conllu.Row) string {
	for _, mark := range [...]string{begins, inside} {
		if strings.Contains(row.Misc, mark) {
			return mark
		}
	}
	return outside
}

// Connectives returns the labelled spans, in order. A run that opens with I is none.
func Connectives(doc conllu.Annotated) (spans []data.Range) {
	for i, row := range doc.Rows {
		switch mark, last := markOf(row), len(spans)-1; {
		case mark == begins:
			spans = append(spans, data.Range{Start: i, End: i + 1})
		case mark == inside && last >= 0 && spans[last].End == i:
			spans[last].End++
		}
	}
	return spans
}
