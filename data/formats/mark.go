package formats

import (
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/files"
)

// countMark moves relations on by one where their own texts show that they do
// not count the document's byte-order mark. A corpus counts it, and the parser of a plain file does not.
func countMark(doc *data.Document, relations []*data.Relation) {
	if !strings.HasPrefix(doc.Text, files.ByteOrderMark) {
		return
	}
	slicer := data.NewSlicer(doc.Text)
	for _, r := range relations {
		// A system may space its texts in its own way.
		quoted := func(by int) bool {
			return len(r.Arg2.Chars) > 0 && unspaced(slicer.Join(r.Arg2.Chars.Shifted(by))) == unspaced(r.Arg2.Text)
		}
		if !quoted(0) && quoted(1) {
			shift(r, 1)
		}
	}
}

func shift(r *data.Relation, chars int) {
	for _, part := range r.Parts() {
		part.Chars = part.Chars.Shifted(chars)
	}
}

func unspaced(text string) string { return strings.Join(strings.Fields(text), "") }
