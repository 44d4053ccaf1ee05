package data

import "strings"

// WithModifier extends a PDTB-2 connective over the longest modifier before it
// in its sentence: "after" becomes "two weeks after".
func (d *Document) WithModifier(connective Span) Span {
	const longestModifier = 5 // words
	if len(connective) > 1 {
		return connective
	}
	first, end := connective[0].Start, connective[0].End
	phraseFrom := func(start int) string {
		words := make([]string, 0, longestConnective)
		for _, t := range d.Tokens[start:end] {
			words = append(words, t.Word)
		}
		return strings.Join(words, " ")
	}
	bare, longest := strings.ToLower(phraseFrom(first)), connective
	earliest := max(first-longestModifier, d.Sentences[d.SentenceAt(first)].Start)
	for start := first - 1; start >= earliest; start-- {
		if head := HeadOf(phraseFrom(start)); head.PDTB2 && head.Text == bare {
			longest = Span{{start, end}}
		} else if start == first-1 || d.IsPunctuation(start) {
			break
		}
	}
	return longest
}
