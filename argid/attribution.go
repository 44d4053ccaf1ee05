package argid

import (
	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
)

// longestSource is the most tokens in the name of who is speaking.
const longestSource = 12

var (
	that      = analysis.WordKey("that")
	colon     = analysis.WordKey(":")
	according = analysis.WordKey("according")
)

// attribution returns the part of an argument that only says who is speaking.
// It reads tags and punctuation, not dependencies.
func attribution(doc *analysis.Doc, arg data.Span) data.Span {
	whole := data.Range{Start: arg.First(), End: arg.Last() + 1}
	segment := whole.Start // where the text since the last comma begins
	for i := whole.Start; i < whole.End; i++ {
		t := &doc.Tokens[i]
		if t.Word == comma {
			segment = i + 1
		}
		source := doc.Trim(data.Range{Start: segment, End: i})
		if t.Word == according && source.Len() == 0 && segment > whole.Start {
			return data.Span{{Start: segment - 1, End: whole.End}}
		}
		if !t.Is(analysis.Speech) || !t.Is(analysis.Finite) || source.Len() > longestSource || hasFiniteVerb(doc, source) {
			continue
		}
		if cut := attributionAt(doc, whole, source, i); cut.Len() > 0 {
			return data.Span{cut}
		}
	}
	return nil
}

// attributionAt tries each pattern on a verb of speech and the words since the last comma.
func attributionAt(doc *analysis.Doc, whole, source data.Range, verb int) data.Range {
	before, after := data.Range{Start: whole.Start, End: source.Start}, data.Range{Start: verb + 1, End: whole.End}
	next := doc.At(verb + 1)
	switch {
	case hasFiniteVerb(doc, before) && (after.Len() == 0 || source.Len() == 0 && !hasFiniteVerb(doc, after)):
		// "Prices fell, she said" and "Prices fell, said Ms Ash, a trader"
		return data.Range{Start: doc.Trim(before).End, End: whole.End}
	case before.Len() > 0 && source.Len() > 0 && next.Word == comma:
		// "At any rate, she added, India needs the sugar"
		return data.Range{Start: doc.Trim(before).End, End: doc.Trim(after).Start}
	case !hasFiniteVerb(doc, before) && hasFiniteVerb(doc, after):
		// "She said that prices fell"
		if next.Word == that || next.Word == colon {
			verb++
		}
		return data.Range{Start: whole.Start, End: verb + 1}
	}
	return data.Range{}
}

func hasFiniteVerb(doc *analysis.Doc, r data.Range) bool {
	for i := r.Start; i < r.End; i++ {
		if doc.Tokens[i].Is(analysis.Finite) {
			return true
		}
	}
	return false
}
