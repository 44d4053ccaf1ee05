package neural

import (
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/ml/subword"
)

// maxTokenPieces keeps a web address or the like from filling a window.
const maxTokenPieces = 8

// text is a document as pieces. Before each sentence stands a slot, a mask and a
// comma, where the language model guesses the connective that is not there.
type text struct {
	*data.Document
	tokenizer *subword.Tokenizer

	pieces    []int32
	tokens    []textToken // with one more at the end
	stretches []int       // first token of each sentence, or part of a long one, and then the end
}

type textToken struct {
	start, word int32 // its first piece with any slot, and without
	sentence    int32
	place       place
}

// place is where a token stands in its sentence.
type place uint8

const (
	inside      place = iota
	firstWord         // with or without punctuation before it
	lastWord          // likewise after it
	punctuation       // at which no argument begins
	places
)

// newText cuts sentences into stretches of at most so many pieces.
func newText(doc *data.Document, tokenizer *subword.Tokenizer, stretch int) *text {
	t := &text{Document: doc, tokenizer: tokenizer, tokens: make([]textToken, len(doc.Tokens)+1)}
	slot := tokenizer.Append([]int32{tokenizer.Mask}, ",")
	for n, sentence := range doc.Sentences {
		words := doc.TrimRange(sentence.Range)
		for i := sentence.Start; i < sentence.End; i++ {
			token := textToken{start: int32(len(t.pieces)), sentence: int32(n), place: placeOf(doc, words, i)}
			if i == sentence.Start {
				t.pieces = append(t.pieces, slot...)
			}
			token.word = int32(len(t.pieces))
			t.appendWord(i, i == sentence.Start)
			t.tokens[i] = token
			if i == sentence.Start || len(t.pieces)-int(t.tokens[t.stretches[len(t.stretches)-1]].start) > stretch {
				t.stretches = append(t.stretches, i)
			}
		}
	}
	t.tokens[len(doc.Tokens)].start = int32(len(t.pieces))
	t.stretches = append(t.stretches, len(doc.Tokens))
	return t
}

func placeOf(doc *data.Document, words data.Range, token int) place {
	switch {
	case doc.IsPunctuation(token):
		return punctuation
	case token == words.Start:
		return firstWord
	case token == words.End-1:
		return lastWord
	}
	return inside
}

func (t *text) appendWord(token int, afterSlot bool) {
	const longest = 64 // bytes; more cannot matter within maxTokenPieces
	word, from := t.Tokens[token].Word, len(t.pieces)
	word = strings.ToValidUTF8(word[:min(len(word), longest)], "")
	if afterSlot || !t.Tokens[token-1].Touches(&t.Tokens[token]) {
		word = " " + word
	}
	if afterSlot && word != " I" {
		// A common word loses its capital, as it would after a connective.
		if lower := strings.ToLower(word); len(t.tokenizer.Append(nil, lower)) == 1 {
			word = lower
		}
	}
	t.pieces = t.tokenizer.Append(t.pieces, word)
	t.pieces = t.pieces[:min(len(t.pieces), from+maxTokenPieces)]
	if len(t.pieces) == from {
		t.pieces = append(t.pieces, t.tokenizer.Unknown)
	}
}

func (t *text) sentenceOf(token int) data.Sentence { return t.Sentences[t.tokens[token].sentence] }

// size returns the number of pieces from one stretch up to another.
func (t *text) size(from, to int) int {
	return int(t.tokens[t.stretches[to]].start - t.tokens[t.stretches[from]].start)
}
