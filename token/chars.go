package token

import (
	"unicode"
	"unicode/utf8"

	"github.com/hence/hence/data/prose"
)

func isSpace(r rune) bool { return prose.IsSpace(r) }

// isInvisible is true of what may stand unseen inside a word, such as a soft hyphen.
func isInvisible(r rune) bool {
	return r == '\u00ad' || r == '\u200c' || r == '\u200d' || r == '\u2060'
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isSuperscript(r rune) bool {
	return r == '¹' || r == '²' || r == '³' || '⁰' <= r && r <= '⁹'
}

func isAlphanumeric(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || isDigit(r)
	}
	return !isApostrophe(r) && (unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r))
}

func isApostrophe(r rune) bool {
	return r == '\'' || r == '’' || r == '‘' || r == 'ʼ' || r == '´'
}

func isHyphen(r rune) bool { return r == '-' || r == '‐' || r == '‑' }

// runeAt returns a space, of size 0, past the end of the text.
func runeAt(text string, i int) (r rune, size int) {
	if i >= len(text) {
		return ' ', 0
	}
	return utf8.DecodeRuneInString(text[i:])
}

func firstRune(text string) rune {
	r, _ := runeAt(text, 0)
	return r
}

func lastRune(text string) rune {
	if text == "" {
		return ' '
	}
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

// span returns the length of the longest prefix whose characters all pass a test.
func span(text string, test func(rune) bool) int {
	for i, r := range text {
		if !test(r) {
			return i
		}
	}
	return len(text)
}

func isCapitalised(word string) bool { return unicode.IsUpper(firstRune(word)) }

// isLower is false of "iPhone" and "p53", which may begin a sentence.
func isLower(word string) bool { return word != "" && span(word, unicode.IsLower) == len(word) }

// leadingWord returns the letters and digits that begin a text.
func leadingWord(text string) string { return text[:span(text, isAlphanumeric)] }
