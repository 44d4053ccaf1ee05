package sheet

import (
	"cmp"

	"github.com/go-faster/jx"

	"github.com/hence/hence/data"
)

// AppendJSON appends a row as a JSON object.
func (r Row) AppendJSON(dst []byte) []byte {
	w := jx.Writer{Buf: dst}
	w.ObjStart()
	for i, cell := range r {
		if i > 0 {
			w.Comma()
		}
		w.FieldStart(cell.Name)
		if cell.JSON {
			w.RawStr(cmp.Or(cell.Value, "null"))
		} else {
			w.Str(cell.Value)
		}
	}
	w.ObjEnd()
	return w.Buf
}

// AppendDocument appends one line of JSON with a document's ID and the rows of its relations.
func AppendDocument(dst []byte, doc *data.Document) []byte {
	w := jx.Writer{Buf: dst}
	w.RawStr(`{"doc_id":`)
	w.Str(doc.ID)
	w.RawStr(`,"relations":[`)
	row := make(Row, 0, 24)
	for i := range doc.Relations {
		if i > 0 {
			w.Comma()
		}
		row = appendRelation(row[:0], doc.ID, &doc.Relations[i])
		w.Buf = row.AppendJSON(w.Buf)
	}
	w.RawStr("]}\n")
	return w.Buf
}
