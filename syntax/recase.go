package syntax

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hence/hence/data"
	"github.com/hence/hence/lexical"
)

// recased returns tokens as the networks should read them: runs in capitals, and
// whole texts in lower case, get ordinary letter case. It copies only if it must.
func (e *embedding) recased(tokens []data.Token, runs []data.Sentence) []data.Token {
	const fewestShouted = 25 // among ordinary text, fewer words in capitals are a title
	const glance = 50        // tokens that show most texts to be ordinary
	whole := caseOf(tokens[:min(len(tokens), glance)])
	if whole.isLower() || whole.isUpper() {
		whole = caseOf(tokens[:min(len(tokens), sampledTokens)])
	}
	result, copied := tokens, false
	for _, run := range runs {
		own := tokens[run.Start:run.End]
		if shouted := isShouted(own, fewestShouted) || whole.isUpper() && isShouted(own, 1); !shouted && !whole.isLower() {
			continue
		}
		if !copied {
			result, copied = slices.Clone(tokens), true
		}
		e.recase(result[run.Start:run.End])
	}
	return result
}

// sampledTokens are enough to tell how a text is written.
const sampledTokens = 5000

// letterCase counts words by their letters.
type letterCase struct{ lower, capitalised, upper int }

func caseOf(tokens []data.Token) (c letterCase) {
	for i := range tokens {
		switch word := tokens[i].Word; {
		case !strings.ContainsFunc(word, unicode.IsUpper):
			c.lower += min(1, strings.IndexFunc(word, unicode.IsLower)+1)
		case strings.ContainsFunc(word, unicode.IsLower):
			c.capitalised++
		default:
			c.upper++
		}
	}
	return c
}

func (c letterCase) isLower() bool { return c.lower > 200*c.capitalised+10*c.upper }

func (c letterCase) isUpper() bool { return c.upper > 10*(c.lower+c.capitalised) }

func isShouted(tokens []data.Token, fewestWords int) bool {
	hasLower := func(t data.Token) bool { return strings.ContainsFunc(t.Word, unicode.IsLower) }
	return !slices.ContainsFunc(tokens, hasLower) && caseOf(tokens).upper >= fewestWords
}

// recase also gives a capital to the first word, and to each after a full stop or the like.
func (e *embedding) recase(tokens []data.Token) {
	opens := true
	for i := range tokens {
		t := &tokens[i]
		if data.IsPunctuation(t.Word) {
			opens = opens || t.Word == "." || strings.ContainsAny(t.Word, "?!")
			continue
		}
		t.Word = e.usualCase(t.Word)
		if opens {
			t.Word = capitalise(t.Word)
		}
		opens = false
	}
}

// usualCase spells a word as it mostly stands inside a sentence, for texts whose
// own letter case says nothing. The clusters know which spellings occur.
func (e *embedding) usualCase(word string) string {
	lower := strings.ToLower(word)
	switch {
	case lower == "i":
		return "I"
	case e.knows(lower):
		return lower
	}
	title, upper := capitalise(lower), strings.ToUpper(word)
	if !e.knows(title) && e.knows(upper) {
		return upper
	}
	return title
}

// knows reports whether a word, in that letter case, has a cluster.
func (e *embedding) knows(word string) bool {
	_, found := e.clusters.Cluster(lexical.KeyOf(word))
	return found
}

func (e *embedding) knowsInAnyCase(word string) bool { return e.knows(e.usualCase(word)) }

func capitalise(word string) string {
	first, size := utf8.DecodeRuneInString(word)
	if !unicode.IsLower(first) {
		return word
	}
	return string(unicode.ToUpper(first)) + word[size:]
}
