package conll

import (
	"math"

	"github.com/go-faster/jx"

	"github.com/hence/hence/data"
)

// AppendRelations appends relations as the shared task's system output, one a line.
func AppendRelations(dst []byte, relations []data.Relation) []byte {
	return appendRelations(dst, relations, func(w *jx.Writer, index int) { w.Int(index) })
}

// AppendGold appends a document's relations as gold files have them, with a
// 5-tuple for each token.
func AppendGold(dst []byte, doc *data.Document) []byte {
	return appendRelations(dst, doc.Relations, func(w *jx.Writer, index int) {
		t, sentence := &doc.Tokens[index], doc.SentenceAt(index)
		writeInts(w, t.Start, t.End, index, sentence, index-doc.Sentences[sentence].Start)
	})
}

func appendRelations(dst []byte, relations []data.Relation, writeToken func(*jx.Writer, int)) []byte {
	w := &jx.Writer{Buf: dst}
	for i := range relations {
		r := &relations[i]
		w.RawStr(`{"DocID":`)
		w.Str(r.DocID)
		w.RawStr(`,"ID":`)
		w.Int(r.ID)
		w.RawStr(`,"Type":`)
		w.Str(string(r.Type))
		w.RawStr(`,"Sense":[`)
		for j, sense := range r.Senses {
			separate(w, j)
			w.Str(string(sense))
		}
		w.ArrEnd()
		if r.Confidence > 0 {
			w.RawStr(`,"Confidence":`)
			w.Float64(max(rounded(r.Confidence), 1/precision))
		}
		writeProbabilities(w, r.Probabilities)
		writePart(w, `,"Connective":`, &r.Connective, writeToken)
		writePart(w, `,"Arg1":`, &r.Arg1, writeToken)
		writePart(w, `,"Arg2":`, &r.Arg2, writeToken)
		w.RawStr("}\n")
	}
	return w.Buf
}

const precision = 1e4

func rounded(probability float64) float64 { return math.Round(probability*precision) / precision }

func writeProbabilities(w *jx.Writer, probabilities []data.SenseProbability) {
	if len(probabilities) == 0 {
		return
	}
	w.RawStr(`,"Probabilities":{`)
	for i, p := range probabilities {
		separate(w, i)
		w.FieldStart(string(p.Sense))
		w.Float64(rounded(p.Probability))
	}
	w.ObjEnd()
}

func writePart(w *jx.Writer, key string, part *data.Part, writeToken func(*jx.Writer, int)) {
	w.RawStr(key)
	w.RawStr(`{"TokenList":[`)
	n := 0
	for index := range part.Tokens.All() {
		separate(w, n)
		writeToken(w, index)
		n++
	}
	w.RawStr(`],"CharacterSpanList":[`)
	for i, r := range part.Chars {
		separate(w, i)
		writeInts(w, r.Start, r.End)
	}
	w.RawStr(`],"RawText":`)
	w.Str(part.Text)
	w.ObjEnd()
}

func writeInts(w *jx.Writer, values ...int) {
	w.ArrStart()
	for i, value := range values {
		separate(w, i)
		w.Int(value)
	}
	w.ArrEnd()
}

// separate writes the comma that goes before every item but the first.
func separate(w *jx.Writer, item int) {
	if item > 0 {
		w.Comma()
	}
}
