package pdtb

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/files"
)

// AppendRows appends relations, whose parts have Chars, as the lines of a PDTB-3 annotator file.
func AppendRows(dst []byte, relations []data.Relation) []byte {
	for i := range relations {
		r := &relations[i]
		if len(r.Senses) == 0 || isOwnSense(r.Type) && slices.Equal(r.Senses, []data.Sense{data.Sense(r.Type)}) {
			dst = appendRow(dst, r, nil)
			continue
		}
		for senses := range slices.Chunk(r.Senses, len(pdtb3.senses)) {
			dst = appendRow(dst, r, senses)
		}
	}
	return dst
}

// oneField keeps a user's text from starting a field or a line.
var oneField = strings.NewReplacer("|", " ", "\n", " ", "\r", " ")

func appendRow(dst []byte, r *data.Relation, senses []data.Sense) []byte {
	fields := make([]string, pdtb3.fields)
	fields[0], fields[provenanceField] = string(r.Type), "DEFAULT"
	fields[pdtb3.connective], fields[pdtb3.arg1], fields[pdtb3.arg2] = spans(r.Connective.Chars), spans(r.Arg1.Chars), spans(r.Arg2.Chars)
	if len(r.Arg2.Chars) > 0 {
		fields[anchorField] = cmp.Or(fields[pdtb3.connective], fmt.Sprint(r.Arg2.Chars.First()))
	}
	switch r.Type {
	case data.Explicit:
		fields[pdtb3.inserted] = oneField.Replace(data.HeadOfAnnotated(r.Connective.Text).Text)
	case data.Implicit:
		fields[pdtb3.inserted] = oneField.Replace(r.Connective.Text)
	}
	for i, sense := range senses {
		fields[pdtb3.senses[i]] = oneField.Replace(string(sense))
	}
	return append(append(dst, strings.Join(fields, "|")...), '\n')
}

func spans(chars data.Span) string {
	pieces := make([]string, len(chars))
	for i, r := range chars {
		pieces[i] = fmt.Sprintf("%d..%d", r.Start, r.End)
	}
	return strings.Join(pieces, ";")
}

// WriteDocument adds gold/NN/ID and raw/NN/ID to a corpus folder. NN is the
// document's WSJ section, or else 00. A corpus has no other folders, so a/x.txt becomes a_x.txt.
func WriteDocument(folder string, doc *data.Document) error {
	if doc.Text == "" && len(doc.Tokens) > 0 {
		return fmt.Errorf("document %s has no raw text, which PDTB files point into: add it to the dataset's raw folder", doc.ID)
	}
	number, _ := Section(doc.ID)
	section, name := fmt.Sprintf("%02d", number), strings.ReplaceAll(doc.ID, "/", "_")
	if err := files.WriteDocument(filepath.Join(folder, "raw", section), name, []byte(doc.Text)); err != nil {
		return err
	}
	return files.WriteDocument(filepath.Join(folder, "gold", section), name, AppendRows(nil, doc.Relations))
}
