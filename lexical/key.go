// Package lexical holds what hence knows about single words: their normal
// forms and stems, their Brown clusters and their vectors.
//
// A word is hashed once, into a Key, and every lookup takes that key.
package lexical

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
)

// Key is the hash of a word's normal form. Models store keys, so the function
// behind them must never change.
type Key uint64

// KeyOf returns the key of Fold(word), without allocating.
func KeyOf(word string) Key { return hash(word, false) }

// LowerKeyOf returns the key of Lower(word), without allocating.
func LowerKeyOf(word string) Key { return hash(word, true) }

// Fold writes quotes, apostrophes, dashes and ellipses as a typewriter would,
// and drops invisible characters, so that typography does not change a word.
func Fold(word string) string {
	if strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf }) {
		var b strings.Builder
		for _, r := range word {
			if plain, ok := typewritten(r); ok {
				b.WriteString(plain)
			} else {
				b.WriteRune(r)
			}
		}
		word = b.String()
	}
	if word == "``" || word == "''" {
		return `"`
	}
	return word
}

// Lower returns Fold(word) in lower case.
func Lower(word string) string { return strings.ToLower(Fold(word)) }

// Stem returns the Snowball English stem of Lower(word).
func Stem(word string) string { return english.Stem(Lower(word), true) }

func typewritten(r rune) (string, bool) {
	switch r {
	case '‘', '’', '‚', '‛', 'ʼ', '′', '´':
		return "'", true
	case '“', '”', '„', '‟', '″', '«', '»':
		return `"`, true
	case '‐', '‑', '‒', '–', '−':
		return "-", true
	case '—', '―':
		return "--", true
	case '…':
		return "...", true
	case 'ﬁ':
		return "fi", true
	case 'ﬂ':
		return "fl", true
	case '\u00ad', '\u200b', '\u200c', '\u200d', '\u200e', '\u200f', '\u2060', '\ufe0f', '\ufeff':
		return "", true
	}
	return "", false
}

// hash is FNV-1a over code points, then a mix that lets any bits index a table.
func hash(word string, lower bool) Key {
	const offset, prime = 14695981039346656037, 1099511628211
	h := uint64(offset)
	for _, r := range word {
		if r >= utf8.RuneSelf {
			if plain, ok := typewritten(r); ok {
				for _, c := range plain {
					h = (h ^ uint64(c)) * prime
				}
				continue
			}
			if lower {
				r = unicode.ToLower(r)
			}
		} else if lower && 'A' <= r && r <= 'Z' {
			r += 'a' - 'A'
		}
		h = (h ^ uint64(r)) * prime
	}
	switch h {
	case ((offset^'`')*prime ^ '`') * prime % (1 << 64), ((offset^'\'')*prime ^ '\'') * prime % (1 << 64):
		return hash(`"`, false) // a doubled quote
	}
	h = (h ^ h>>32) * 0x9e3779b97f4a7c15
	return Key(h ^ h>>29)
}
