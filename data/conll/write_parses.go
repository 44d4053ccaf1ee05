package conll

import (
	"strconv"

	"github.com/go-faster/jx"

	"github.com/hence/hence/data"
)

// AppendParses appends one document as a member of a parses file, whose members
// stand between braces with commas between them. Each constituent tree is the
// empty one, which the shared task gave for a failed parse, and Linkers are empty.
func AppendParses(dst []byte, doc *data.Document) []byte {
	w := &jx.Writer{Buf: dst}
	w.FieldStart(doc.ID)
	w.RawStr(`{"sentences":[`)
	for i, sentence := range doc.Sentences {
		separate(w, i)
		w.RawStr(`{"dependencies":`)
		writeDependencies(w, doc.TokensOf(sentence))
		w.RawStr(`,"parsetree":"(())\n","words":`)
		writeWords(w, doc.TokensOf(sentence))
		w.ObjEnd()
	}
	w.RawStr("]}")
	return w.Buf
}

func writeDependencies(w *jx.Writer, tokens []data.Token) {
	node := func(number int) string {
		if number == 0 {
			return "ROOT-0"
		}
		return tokens[number-1].Word + "-" + strconv.Itoa(number)
	}
	w.ArrStart()
	written := 0
	for i, t := range tokens {
		if t.Label == "" {
			continue
		}
		separate(w, written)
		written++
		w.ArrStart()
		for j, item := range [...]string{t.Label, node(t.Head), node(i + 1)} {
			separate(w, j)
			w.Str(item)
		}
		w.ArrEnd()
	}
	w.ArrEnd()
}

func writeWords(w *jx.Writer, tokens []data.Token) {
	w.ArrStart()
	for i, t := range tokens {
		separate(w, i)
		w.ArrStart()
		w.Str(t.Word)
		w.RawStr(`,{"CharacterOffsetBegin":`)
		w.Int(t.Start)
		w.RawStr(`,"CharacterOffsetEnd":`)
		w.Int(t.End)
		w.RawStr(`,"Linkers":[],"PartOfSpeech":`)
		w.Str(t.Tag)
		w.RawStr("}]")
	}
	w.ArrEnd()
}
