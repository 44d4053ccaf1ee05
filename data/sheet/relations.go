package sheet

import (
	"io"
	"math"
	"strconv"

	"github.com/go-faster/jx"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/glossary"
)

// RelationWriter writes one flat row for each relation, as the documents come.
type RelationWriter struct {
	out     *writer
	started bool
	row     Row
}

// NewRelationWriter starts a table. Close ends it.
func NewRelationWriter(w io.Writer, separator Separator) *RelationWriter {
	return &RelationWriter{out: newWriter(w, separator)}
}

// Add writes a document's relations.
func (w *RelationWriter) Add(doc *data.Document) error {
	for i := range doc.Relations {
		w.row = appendRelation(w.row[:0], doc.ID, &doc.Relations[i])
		w.start(w.row)
		w.out.row(w.row.values())
	}
	return w.out.flush()
}

// Close writes the header if no relation came. The underlying writer stays open.
func (w *RelationWriter) Close() error {
	w.start(appendRelation(nil, "", new(data.Relation)))
	return w.out.flush()
}

func (w *RelationWriter) start(first Row) {
	if !w.started {
		w.out.header(first.names())
	}
	w.started = true
}

func appendRelation(row Row, docID string, r *data.Relation) Row {
	var connective, inferred, cause, effect, confidence string
	if len(r.Connective.Chars) > 0 || len(r.Connective.Tokens) > 0 {
		connective = r.Connective.Text
	} else {
		inferred = r.Connective.Text
	}
	if from, to := glossary.CauseAndEffect(r); from != nil {
		cause, effect = from.Text, to.Text
	}
	if r.Confidence > 0 {
		confidence = Decimal(r.Confidence)
	}
	row = append(row,
		Text("doc_id", docID), Count("relation_id", r.ID), Text("type", string(r.Type)), Text("sense", string(r.Sense())),
		JSON("confidence", confidence), Text("connective", connective), Text("inferred_connective", inferred),
		Text("arg1", r.Arg1.Text), Text("arg2", r.Arg2.Text), Text("cause", cause), Text("effect", effect))
	row = appendOffsets(row, "connective", r.Connective.Chars)
	row = appendOffsets(row, "arg1", r.Arg1.Chars)
	row = appendOffsets(row, "arg2", r.Arg2.Chars)
	if len(r.Probabilities) > 0 {
		row = append(row, JSON("probabilities", probabilities(r.Probabilities)))
	}
	return row
}

// appendOffsets gives the pieces as JSON, because a spreadsheet takes "1-7" for a date.
func appendOffsets(row Row, part string, chars data.Span) Row {
	var start, end string
	if len(chars) > 0 {
		start, end = strconv.Itoa(chars.First()), strconv.Itoa(chars.Last()+1)
	}
	var pieces jx.Encoder
	pieces.ArrStart()
	for _, piece := range chars {
		pieces.ArrStart()
		pieces.Int(piece.Start)
		pieces.Int(piece.End)
		pieces.ArrEnd()
	}
	pieces.ArrEnd()
	return append(row, JSON(part+"_start", start), JSON(part+"_end", end), JSON(part+"_pieces", pieces.String()))
}

func probabilities(senses []data.SenseProbability) string {
	var object jx.Encoder
	object.ObjStart()
	for _, p := range senses {
		object.FieldStart(string(p.Sense))
		object.RawStr(Decimal(p.Probability))
	}
	object.ObjEnd()
	return object.String()
}

// Decimal writes a number to at most four places.
func Decimal(value float64) string {
	return strconv.FormatFloat(math.Round(value*1e4)/1e4, 'f', -1, 64)
}
