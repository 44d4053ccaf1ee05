package data

import (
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

// IsPunctuation reports whether a token is punctuation. A possessive apostrophe is not.
func (d *Document) IsPunctuation(token int) bool {
	return IsPunctuation(d.Tokens[token].Word) && d.Tokens[token].Tag != "POS"
}

// TrimRange returns a run of tokens without the punctuation at its two ends.
func (d *Document) TrimRange(tokens Range) Range { return tokens.TrimFunc(d.IsPunctuation) }

// TrimSpan returns a span of tokens without the punctuation at its two ends, or nil if it has no word.
func (d *Document) TrimSpan(tokens Span) Span { return tokens.TrimFunc(d.IsPunctuation) }

// Trimmed is TrimSpan, but leaves a span that is all punctuation whole. That is
// how the shared tasks give arguments.
func (d *Document) Trimmed(tokens Span) Span {
	if trimmed := d.TrimSpan(tokens); trimmed != nil {
		return trimmed
	}
	return tokens
}
