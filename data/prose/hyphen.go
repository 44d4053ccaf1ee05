package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const hyphens = "-‐¬\u00ad"

// joinLines puts a passage on one line, without its list marker.
func joinLines(e *excerpt, lines []line, lexicon Lexicon) {
	start := lines[0].Start + lines[0].marker
	for i := range len(lines) - 1 {
		above, l := &lines[i], &lines[i+1]
		switch hyphenBetween(above, l, lexicon) {
		case breaksWord:
			e.keep(start, above.End-utf8.RuneLen(lastRune(above.text)))
		case joinsWords:
			e.keep(start, above.End)
		default:
			e.keep(start, above.End)
			e.replace(above.End, l.Start, " ")
		}
		start = l.Start
	}
	e.keep(start, lines[len(lines)-1].End)
}

// brokenWord returns the letters before the hyphen that ends a text, if it ends so.
func brokenWord(text string) string {
	last, size := utf8.DecodeLastRuneInString(text)
	if !strings.ContainsRune(hyphens, last) {
		return ""
	}
	text = text[:len(text)-size]
	return text[len(strings.TrimRightFunc(text, unicode.IsLetter)):]
}

// hyphenation is what a hyphen at the end of a line does.
type hyphenation uint8

const (
	standsFree hyphenation = iota // or there is none: "pre- and post-war"
	breaksWord                    // "be-cause"
	joinsWords                    // "well-known"
)

func hyphenBetween(above, l *line, lexicon Lexicon) hyphenation {
	head := brokenWord(above.text)
	tail := l.text[:indexOrEnd(l.text, func(r rune) bool { return !unicode.IsLetter(r) })]
	knows := func(word string) bool { return lexicon != nil && lexicon(word) }
	switch mark := lastRune(above.text); {
	case head == "" || tail == "":
		if word := above.lastWord(); mark == '-' && len(word) > 1 && !strings.HasSuffix(word, "--") {
			return joinsWords // "40-year", "COVID-19"
		}
		return standsFree
	case mark != '-' && mark != '‐':
		return breaksWord
	case hasLower(head) && unicode.IsUpper(firstRune(tail)), !hasLower(head) && len(head) > 1 && hasLower(tail):
		return joinsWords
	}
	inCompound := strings.Count(above.lastWord(), "-") > 1 || strings.Contains(strings.TrimRight(l.firstWord(), "-"), "-")
	areWords := knows(head) && knows(tail)
	const shortestWord = 3 // a lexicon also knows many shorter syllables
	switch {
	case knows(head+tail) && (!inCompound || !areWords):
		return breaksWord
	case !inCompound && (strings.EqualFold(tail, "and") || strings.EqualFold(tail, "or")):
		return standsFree
	case areWords && (inCompound || min(len(head), len(tail)) >= shortestWord):
		return joinsWords
	}
	return breaksWord
}
