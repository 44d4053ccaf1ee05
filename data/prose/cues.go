package prose

import (
	"strings"
	"unicode"
)

// dangling words cannot end a sentence.
var dangling = setOf(`a an the and or but nor because although unless whether if than whose its their our my your of`)

// endsSentence looks past closing quotes and brackets, and past a footnote's number.
func endsSentence(text string) bool {
	const stops, closers = ".!?:…", `"'”’)]*_`
	if word := strings.TrimRight(text, "0123456789[]¹²³⁴⁵⁶⁷⁸⁹⁰ "); len(word) < len(text) {
		stem := strings.TrimRight(word, stops+closers)
		if len(stem)-strings.LastIndexByte(stem, ' ') > len(" Fig") && unicode.IsLetter(lastRune(stem)) {
			text = word
		}
	}
	return strings.ContainsRune(stops, lastRune(strings.TrimRight(text, closers)))
}

// hasSentences reports whether one sentence seems to end, and another to begin, inside a text.
func hasSentences(text string, lowerCase bool) bool {
	const shortestWord = 3 // shorter ones may be abbreviations
	caseless, previous := lowerCase || !hasLower(text), ""
	for word := range strings.FieldsSeq(text) {
		ends := len(previous) > shortestWord && lastRune(previous) != ':' && endsSentence(previous)
		if ends && strings.Count(previous, ".") <= 1 {
			if caseless || unicode.IsLower(firstRune(previous)) && unicode.IsUpper(firstRune(word)) {
				return true
			}
		}
		previous = word
	}
	return false
}

func hasLower(text string) bool { return strings.ContainsFunc(text, unicode.IsLower) }

// isLowerWord is false of "iPhone", "p53" and addresses, which may begin a sentence.
func isLowerWord(word string) bool {
	word = strings.TrimRightFunc(word, unicode.IsPunct)
	other := func(r rune) bool { return !unicode.IsLower(r) && !strings.ContainsRune("'’-", r) }
	return unicode.IsLower(firstRune(word)) && !strings.ContainsFunc(word, other)
}

// isAddress reports whether a line is one web or mail address and nothing else.
func isAddress(text string) bool {
	return !strings.Contains(text, " ") && (strings.Contains(text, "://") || strings.Contains(text, "@"))
}

// dangles reports whether a line ends in a way that no sentence does.
func (l *line) dangles() bool {
	word := l.lastWord()
	if !hasLower(l.text) && len(word) > 1 {
		word = strings.ToLower(word)
	}
	return lastRune(word) == ',' || dangling[word]
}

// inLowerCase reports whether some lines have too few capitals to mark their sentences.
func inLowerCase(lines []line) bool {
	const lettersPerCapital, enough = 200, 1 << 11
	lower, upper := 0, 0
	for i := 0; i < len(lines) && lower < enough; i++ {
		for _, c := range []byte(lines[i].text) {
			if 'a' <= c && c <= 'z' {
				lower++
			} else if 'A' <= c && c <= 'Z' {
				upper++
			}
		}
	}
	return lettersPerCapital*upper < lower
}
