package attribution

import (
	"slices"
	"strings"

	"github.com/hence/hence/data"
)

// Verbs attribute what is said or thought. Stored models' features depend on the list.
const Verbs = `say says said add adds added note notes noted tell tells told explain explains explained
	argue argues argued contend contends contended claim claims claimed insist insists insisted
	recall recalls recalled write writes wrote believe believes believed think thinks thought
	reported reports warn warns warned assert asserts asserted concede concedes conceded
	acknowledged acknowledges stated asked asks replied replies observes predicts predicted`

var verbs = strings.Fields(Verbs)

const (
	longestSource = 12  // tokens in the name of who is speaking
	longestScan   = 300 // tokens of an argument
)

// Without removes attribution from the end or the middle of an argument, and
// then from its start. It never leaves the argument without a word.
func Without(doc *data.Document, arg data.Span) data.Span {
	if len(arg) == 0 {
		return arg
	}
	for _, p := range []pattern{trailing, medial, leading} {
		if content := doc.TrimSpan(arg.Without(find(doc, arg, p))); len(content) > 0 {
			arg = content
		}
	}
	return arg
}

// speech is a verb such as "said" in an argument, with the words since the last comma as its source.
type speech struct {
	doc                   *data.Document
	before, source, after data.Range
}

// pattern returns what to remove, or an empty range.
type pattern func(speech) data.Range

func find(doc *data.Document, arg data.Span, p pattern) data.Span {
	start, end := arg.First(), arg.Last()+1
	segment := start
	for i := start; i < min(end, start+longestScan); i++ {
		t := &doc.Tokens[i]
		if t.Word == "," {
			segment = i + 1
		}
		if !isAccording(t) && !isSpeech(t) {
			continue
		}
		s := speech{doc, doc.TrimRange(between(start, segment)), doc.TrimRange(between(segment, i)), between(i+1, end)}
		if s.source.Len() > longestSource || hasFiniteVerb(doc, s.source) {
			continue
		}
		if cut := p(s); cut.Len() > 0 {
			return data.Span{cut}
		}
	}
	return nil
}

// trailing is "Prices fell, she said, citing the frost", "Prices fell,
// said a trader, who sold" and "Prices fell, according to the bank".
func trailing(s speech) data.Range {
	endsClause := s.after.Len() == 0 || s.doc.Tokens[s.after.Start].Word == "," && !hasFiniteVerb(s.doc, s.after)
	if hasFiniteVerb(s.doc, s.before) && (s.source.Len() == 0 || endsClause) {
		return between(s.before.End, s.after.End)
	}
	return data.Range{}
}

// medial is "At any rate, she added, India needs the sugar".
func medial(s speech) data.Range {
	if s.before.Len() > 0 && s.source.Len() > 0 && s.after.Len() > 0 && s.doc.Tokens[s.after.Start].Word == "," {
		return between(s.before.End, s.doc.TrimRange(s.after).Start)
	}
	return data.Range{}
}

// leading is "She said prices fell" and "She told the bank that prices fell".
func leading(s speech) data.Range {
	if hasFiniteVerb(s.doc, s.before) || !hasFiniteVerb(s.doc, s.after) || medial(s).Len() > 0 {
		return data.Range{}
	}
	start, content := min(s.before.Start, s.source.Start), s.after.Start
	if isAccording(&s.doc.Tokens[content-1]) {
		for content < s.after.End && s.doc.Tokens[content].Word != "," {
			content++
		}
	}
	for i := content; i < s.after.End && !isFinite(&s.doc.Tokens[i]); i++ {
		if t := &s.doc.Tokens[i]; strings.EqualFold(t.Word, "that") && t.Tag == "IN" || t.Word == ":" {
			return between(start, i+1)
		}
	}
	return between(start, content)
}

func hasFiniteVerb(doc *data.Document, r data.Range) bool {
	for i := r.Start; i < r.End; i++ {
		if isFinite(&doc.Tokens[i]) {
			return true
		}
	}
	return false
}

func isFinite(t *data.Token) bool {
	return t.Tag == "VBD" || t.Tag == "VBP" || t.Tag == "VBZ" || t.Tag == "MD"
}

func isSpeech(t *data.Token) bool {
	return isFinite(t) && slices.Contains(verbs, strings.ToLower(t.Word))
}

func isAccording(t *data.Token) bool { return strings.EqualFold(t.Word, "according") }

func between(start, end int) data.Range { return data.Range{Start: start, End: end} }
