package token

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/prose"
)

// appendTokens adds the tokens of a passage, with offsets that count its bytes.
func appendTokens(tokens []data.Token, text string) []data.Token {
	for at := 0; at < len(text); {
		r, size := runeAt(text, at)
		if isSpace(r) {
			at += max(size, colourCodeLength(text[at:]))
			continue
		}
		if r == prose.CodeMark {
			start := at + size
			end := start + span(text[start:], func(r rune) bool { return r != prose.CodeMark && r != ' ' })
			if start < end {
				tokens = append(tokens, data.Token{Word: text[start:end], Start: start, End: end})
			}
			_, closer := runeAt(text, end)
			at = end + closer
			continue
		}
		var cut int
		if rest := text[at:]; !isAlphanumeric(r) {
			size = symbolLength(rest, lastRune(text[:at]))
		} else if size = urlLength(rest); size == 0 {
			size, cut = wordLength(rest, text[:at])
		}
		if cut > 0 {
			tokens = append(tokens, data.Token{Word: text[at : at+cut], Start: at, End: at + cut})
		}
		tokens = append(tokens, data.Token{Word: text[at+cut : at+size], Start: at + cut, End: at + size})
		at += size
	}
	return tokens
}

// colourCodeLength measures a terminal's colour code, as saved output has them.
func colourCodeLength(text string) int {
	if !strings.HasPrefix(text, "\x1b[") {
		return 0
	}
	end := 2 + span(text[2:], func(r rune) bool { return isDigit(r) || r == ';' })
	if !strings.HasPrefix(text[end:], "m") {
		return 0
	}
	return end + 1
}

// urlLength measures the web address that begins the text, if any.
func urlLength(text string) int {
	if !startsAddress(text) {
		return 0
	}
	depth := 0
	length := span(text, func(r rune) bool {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		return depth >= 0 && !isSpace(r) && r != prose.CodeMark && !strings.ContainsRune("<>[]\"“”—…`", r)
	})
	return len(strings.TrimRight(text[:length], ".,;:!?'’*_"))
}

func startsAddress(text string) bool {
	if first := text[0] | 0x20; first != 'h' && first != 'w' && first != 'f' {
		return false
	}
	for _, start := range [...]string{"http://", "https://", "ftp://", "www."} {
		if len(text) >= len(start) && strings.EqualFold(text[:len(start)], start) {
			return true
		}
	}
	return false
}

// symbolLength measures a token that does not begin with a letter or digit.
func symbolLength(text string, before rune) int {
	r, size := runeAt(text, 0)
	rest := text[size:]
	next := firstRune(rest)
	switch {
	case isApostrophe(r) && next == r:
		return 2 * size
	case isApostrophe(r):
		return size + elisionLength(rest, before)
	case r == '.' && isDigit(next) && (isSpace(before) || before == '(' || before == '$'),
		r == '.' && unicode.IsLetter(next) && isSpace(before) && !isOpener(leadingWord(rest)), // ".NET", ".txt"
		(r == '#' || r == '@') && unicode.IsLetter(next) && !isAlphanumeric(before):
		return size + stemLength(rest)
	case r == '!' || r == '?':
		return span(text, func(r rune) bool { return r == '!' || r == '?' })
	case (r == ':' || r == ';') && isSpace(before):
		return size + mouthLength(rest)
	case strings.HasPrefix(text, "[...]"), strings.HasPrefix(text, "[…]"):
		return strings.IndexByte(text, ']') + 1
	case strings.ContainsRune(".-*_=~`+<>#$", r):
		return span(text, func(same rune) bool { return same == r })
	case r >= utf8.RuneSelf && !unicode.IsPunct(r):
		emoji, _, _, _ := uniseg.FirstGraphemeClusterInString(text, -1)
		return max(size, len(strings.TrimRightFunc(emoji, unicode.IsSpace)))
	}
	return size
}

// elisionLength measures what belongs to the apostrophe before it: 's, 'em, '90s.
func elisionLength(text string, before rune) int {
	length := span(text, isAlphanumeric)
	word, quoted := text[:length], isApostrophe(firstRune(text[length:]))
	decade := span(word, isDigit) == 2 && (length == 2 || word[2:] == "s")
	if clitics.has(word) && (!quoted || isAlphanumeric(before)) || !quoted && !isAlphanumeric(before) && (decade || elisions.has(word)) {
		return length
	}
	return 0
}

// mouthLength measures the rest of a smiley.
func mouthLength(text string) int {
	mouth := strings.TrimPrefix(text, "-")
	if strings.ContainsRune(")(DP", firstRune(mouth)) && !isAlphanumeric(firstRune(mouth[1:])) {
		return len(text) - len(mouth) + 1
	}
	return 0
}
