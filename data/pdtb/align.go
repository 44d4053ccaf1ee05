package pdtb

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/hence/hence/data"
)

// How far Align looks for the place where text and tokens agree again.
const (
	mostOddTokens     = 8
	mostOddCharacters = 200
	agreement         = 10 // characters
)

// Align gives a document the tokens, sentences and syntax of another reading of
// the same text. Spacing may differ, and so may a few words at a time, as where
// a treebank respells quotes or leaves out a header.
func Align(doc, parsed *data.Document) error {
	a := aligner{words: make([][]rune, len(parsed.Tokens))}
	for offset, r := range []rune(doc.Text) {
		if !isSpace(r) {
			a.text, a.offsets = append(a.text, r), append(a.offsets, offset)
		}
	}
	for i, t := range parsed.Tokens {
		a.words[i] = slices.DeleteFunc([]rune(t.Word), isSpace)
	}
	tokens := slices.Clone(parsed.Tokens)
	at := 0
	for i := 0; i < len(tokens); {
		if a.agree(i, at, 1) {
			tokens[i].Start, tokens[i].End = a.bounds(at, at+len(a.words[i]))
			i, at = i+1, at+len(a.words[i])
			continue
		}
		next, resume, ok := a.rejoin(i, at)
		if !ok {
			return fmt.Errorf("document %s: token %d of its parse, %.40q, is not in the raw text, which goes on with %q: give a parse of the same text",
				doc.ID, i+1, tokens[i].Word, string(a.text[at:min(at+20, len(a.text))]))
		}
		for odd, first := next-i, i; i < next; i++ { // the odd tokens share the odd characters
			tokens[i].Start, tokens[i].End = a.bounds(at+(resume-at)*(i-first)/odd, at+(resume-at)*(i-first+1)/odd)
		}
		at = resume
	}
	if rest := a.text[at:]; len(rest) > mostOddCharacters {
		return fmt.Errorf("document %s: its parse ends, but the raw text goes on with %q: give a parse of the whole text", doc.ID, string(rest[:20]))
	}
	doc.Tokens, doc.Sentences, doc.Scheme = tokens, parsed.Sentences, parsed.Scheme
	return nil
}

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }

type aligner struct {
	text    []rune // without spaces
	offsets []int  // of each of those characters
	words   [][]rune
}

// agree reports whether the words from one on spell the text at a place, for at
// least so many characters or to the end of both.
func (a *aligner) agree(word, at, characters int) bool {
	for end := at + characters; at < end; word++ {
		if word == len(a.words) {
			return at == len(a.text)
		}
		spelling := a.words[word]
		if len(spelling) > len(a.text)-at || !slices.EqualFunc(spelling, a.text[at:at+len(spelling)], alike) {
			return false
		}
		if at += len(spelling); characters == 1 {
			break
		}
	}
	return true
}

func alike(a, b rune) bool {
	const quotes = "\"'`‘’“”"
	return a == b || strings.ContainsRune(quotes, a) && strings.ContainsRune(quotes, b)
}

// rejoin finds the nearest word and place from which the two agree again. The
// further it is, the more must agree.
func (a *aligner) rejoin(word, at int) (nextWord, nextAt int, ok bool) {
	for distance := 1; distance <= mostOddTokens+mostOddCharacters; distance++ {
		for odd := range min(distance, mostOddTokens, len(a.words)-word) + 1 {
			if nextWord, nextAt = word+odd, at+distance-odd; nextAt <= len(a.text) && a.agree(nextWord, nextAt, min(2+distance, agreement)) {
				return nextWord, nextAt, true
			}
		}
	}
	return 0, 0, false
}

// bounds turns a range of a.text into offsets. An empty one stands after the character before it.
func (a *aligner) bounds(from, to int) (start, end int) {
	if to > 0 {
		end = a.offsets[to-1] + 1
	}
	if from == to {
		return end, end
	}
	return a.offsets[from], end
}
