// Package token splits English text into tokens and paragraphs.
//
// Tokens follow the conventions of the GUM and EWT treebanks: clitics and most
// hyphens stand alone, while abbreviations, numbers and addresses stay whole.
// Line wrapping, typography and Markdown marks do not change the result.
package token

import (
	"iter"
	"unicode/utf8"

	"github.com/hence/hence/data"
)

// Split returns the tokens of a text, with Word, Start and End set, and the
// index of each paragraph's first token. It takes linear time.
func Split(text string) (tokens []data.Token, paragraphStarts []int) {
	const bytesPerToken = 4
	tokens = make([]data.Token, 0, len(text)/bytesPerToken+1)
	for lines := range paragraphs(text) {
		first := len(tokens)
		if tokens = appendParagraph(tokens, text, lines); len(tokens) > first {
			paragraphStarts = append(paragraphStarts, first)
		}
	}
	countCodePoints(text, tokens)
	return tokens, paragraphStarts
}

// Paragraphs yields the words that Split would find, a paragraph at a time, in
// little memory. The slice is reused.
func Paragraphs(text string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		var tokens []data.Token
		var words []string
		for lines := range paragraphs(text) {
			tokens, words = appendParagraph(tokens[:0], text, lines), words[:0]
			for i := range tokens {
				words = append(words, tokens[i].Word)
			}
			if len(words) > 0 && !yield(words) {
				return
			}
		}
	}
}

// appendParagraph adds tokens whose offsets count bytes.
func appendParagraph(tokens []data.Token, text string, lines []line) []data.Token {
	first := len(tokens)
	for _, l := range lines {
		tokens = appendTokens(tokens, text[:l.end], l.start)
	}
	return tokens[:first+len(dropMarkup(tokens[first:]))]
}

// countCodePoints turns the tokens' byte offsets into code points.
func countCodePoints(text string, tokens []data.Token) {
	offset, position := 0, 0
	for i := range tokens {
		t := &tokens[i]
		start := position + utf8.RuneCountInString(text[offset:t.Start])
		offset, position = t.End, start+utf8.RuneCountInString(t.Word)
		t.Start, t.End = start, position
	}
}
