package data

import (
	"slices"
	"strings"
	"unicode"
)

// IsPunctuation leaves out the marks that are read aloud, such as % and &.
func IsPunctuation(word string) bool {
	for _, r := range word {
		if r != '`' && (!unicode.IsPunct(r) || strings.ContainsRune("%&#@§", r)) {
			return false
		}
	}
	return true
}

// Trimmed returns a span of tokens without the punctuation at its two ends, as
// the shared tasks give arguments. A span that is all punctuation stays whole.
func (d *Document) Trimmed(tokens Span) Span {
	isWord := func(i int) bool { return !IsPunctuation(d.Tokens[i].Word) || d.Tokens[i].Tag == "POS" }
	positions := slices.Collect(tokens.All())
	first, end := slices.IndexFunc(positions, isWord), len(positions)
	if first < 0 {
		return tokens
	}
	for !isWord(positions[end-1]) {
		end--
	}
	return SpanOf(positions[first:end]...)
}
