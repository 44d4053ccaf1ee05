package argid

import (
	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/ml/linear"
)

// longestSource is the most tokens in the name of who is speaking.
const longestSource = 12

var (
	that      = analysis.WordKey("that")
	colon     = analysis.WordKey(":")
	according = analysis.WordKey("according")

	subordinatorTag = linear.Name("IN")
)

// withoutAttribution removes what only says who is speaking, from the end or
// the middle of an argument and then from its start. It reads tags and
// punctuation, not dependencies.
func withoutAttribution(doc *analysis.Doc, arg data.Span) data.Span {
	for _, pattern := range []attributionPattern{trailingAttribution, medialAttribution, leadingAttribution} {
		if content := doc.TrimSpan(arg.Without(findAttribution(doc, arg, pattern))); len(content) > 0 {
			arg = content
		}
	}
	return arg
}

// speech is a verb such as "said" in an argument, with the words since the last comma as its source.
type speech struct {
	doc                   *analysis.Doc
	before, source, after data.Range
}

// attributionPattern returns what to remove, or an empty range.
type attributionPattern func(speech) data.Range

func findAttribution(doc *analysis.Doc, arg data.Span, pattern attributionPattern) data.Span {
	start, end := arg.First(), arg.Last()+1
	segment := start
	for i := start; i < min(end, start+2*longestScan); i++ {
		t := &doc.Tokens[i]
		if t.Word == comma {
			segment = i + 1
		}
		if t.Word != according && (!t.Is(analysis.Speech) || !t.Is(analysis.Finite)) {
			continue
		}
		s := speech{doc, doc.Trim(between(start, segment)), doc.Trim(between(segment, i)), between(i+1, end)}
		if s.source.Len() > longestSource || hasFiniteVerb(doc, s.source) {
			continue
		}
		if cut := pattern(s); cut.Len() > 0 {
			return data.Span{cut}
		}
	}
	return nil
}

// trailingAttribution is "Prices fell, she said, citing the frost", "Prices fell,
// said a trader, who sold" and "Prices fell, according to the bank".
func trailingAttribution(s speech) data.Range {
	endsClause := s.after.Len() == 0 || s.doc.Tokens[s.after.Start].Word == comma && !hasFiniteVerb(s.doc, s.after)
	if hasFiniteVerb(s.doc, s.before) && (s.source.Len() == 0 || endsClause) {
		return between(s.before.End, s.after.End)
	}
	return data.Range{}
}

// medialAttribution is "At any rate, she added, India needs the sugar".
func medialAttribution(s speech) data.Range {
	if s.before.Len() > 0 && s.source.Len() > 0 && s.after.Len() > 0 && s.doc.Tokens[s.after.Start].Word == comma {
		return between(s.before.End, s.doc.Trim(s.after).Start)
	}
	return data.Range{}
}

// leadingAttribution is "She said prices fell" and "She told the bank that prices fell".
func leadingAttribution(s speech) data.Range {
	if hasFiniteVerb(s.doc, s.before) || !hasFiniteVerb(s.doc, s.after) || medialAttribution(s).Len() > 0 {
		return data.Range{}
	}
	start, content := min(s.before.Start, s.source.Start), s.after.Start
	if s.doc.Tokens[content-1].Word == according {
		for content < s.after.End && s.doc.Tokens[content].Word != comma {
			content++
		}
	}
	for i := content; i < s.after.End && !s.doc.Tokens[i].Is(analysis.Finite); i++ {
		if t := &s.doc.Tokens[i]; t.Word == that && t.Tag == subordinatorTag || t.Word == colon {
			return between(start, i+1)
		}
	}
	return between(start, content)
}

func hasFiniteVerb(doc *analysis.Doc, r data.Range) bool {
	for i := r.Start; i < r.End; i++ {
		if doc.Tokens[i].Is(analysis.Finite) {
			return true
		}
	}
	return false
}
