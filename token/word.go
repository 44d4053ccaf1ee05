package token

import (
	"strings"
	"unicode"
)

// wordLength measures the word that begins the text. If it is two tokens, as
// "don't" and "5pm" are, cut is where the second begins.
func wordLength(text, before string) (length, cut int) {
	length = stemLength(text)
	word := text[:length]
	if isDigit(rune(word[0])) {
		if number := span(word, isNumeric); units.has(word[number:]) {
			cut = number
		}
	} else if cut = fusedCut(word); cut > 0 {
		return length, cut
	}
	switch next, size := runeAt(text, length); {
	case next == '.' && word == "I":
		if isMiddleInitial(before, text[length+size:]) {
			length += size
		}
	case next == '.' && keepsStop(word[cut:], text[length+size:]):
		length += size
	case isHyphen(next) && isBrokenOff(word, text[length+size:]):
		length += size
	}
	return length, cut
}

func isNumeric(r rune) bool { return isDigit(r) || r == '.' || r == ',' || r == ':' }

// stemLength measures letters and digits, and the marks between them that do not divide a word.
func stemLength(text string) int {
	for start := 0; ; {
		end := start
		for end < len(text) && 'a' <= text[end] && text[end] <= 'z' {
			end++
		}
		if end == len(text) || text[end] == ' ' {
			return end
		}
		end += span(text[end:], isAlphanumeric)
		mark, size := runeAt(text, end)
		if !isAlphanumeric(firstRune(text[end+size:])) || !joins(text[start:end], mark, text[end+size:]) {
			return end
		}
		start = end + size
	}
}

// joins reports whether a mark holds together the letters or digits on its two sides.
func joins(left string, mark rune, rest string) bool {
	before, after := lastRune(left), firstRune(rest)
	switch {
	case mark == '.':
		return stopJoins(left, rest)
	case mark == ',':
		return isDigit(before) && span(rest, isDigit) == 3
	case mark == ':', mark == '/':
		return isDigit(before) && isDigit(after)
	case mark == '&':
		return unicode.IsUpper(before) && unicode.IsUpper(after)
	case isApostrophe(mark):
		return !clitics.has(rest[:span(rest, isAlphanumeric)])
	case isHyphen(mark):
		return prefixes.has(left) || isTelephone(left, rest) || inMailAddress(rest)
	}
	return mark == '@' || mark == '_' || isInvisible(mark)
}

// stopJoins tells a full stop inside a name or number from one that lacks its space.
func stopJoins(left, rest string) bool {
	right := leadingWord(rest)
	switch after := firstRune(right); {
	case isSuperscript(after):
		return false
	case isDigit(after):
		mayHaveNote := isYear(left) || isCode(left)
		return (isDigit(lastRune(left)) || isCode(left)) && (!mayHaveNote || !isNote(rest)) || inMailAddress(rest)
	case !unicode.IsUpper(after), inMailAddress(rest), strings.HasPrefix(rest[len(right):], "("):
		return true
	case len(left) <= 2 && len(right) <= 2: // "U.S" and "Ph.D", but not "up.It"
		return !isLower(left) || len(right) == 1 || !isOpener(right)
	}
	isShortened := len(left) == 1 || abbreviations.has(left) || labels.has(left) || isDigit(lastRune(left))
	return (!isShortened || isCode(left) && isCode(right)) && !isOpener(right)
}

func isYear(word string) bool {
	return len(word) == 4 && span(word, isDigit) == 4 && word >= "1000" && word < "2100"
}

// isCode recognises the parts of "PU.1" and "CD2.IL5": capitals, perhaps with digits.
func isCode(word string) bool {
	return len(word) > 1 && unicode.IsUpper(firstRune(word)) && !strings.ContainsFunc(word, unicode.IsLower) &&
		!abbreviations.has(word) && !labels.has(word)
}

// isNote recognises the footnote's number in "in 1990.12 The".
func isNote(rest string) bool {
	note := span(rest, isDigit)
	return note <= 2 && strings.HasPrefix(rest[note:], " ") && isOpener(leadingWord(rest[note+1:]))
}

// isMiddleInitial tells "Edith I. Marlow" from "you and I. Then" and "World War I. Germany".
func isMiddleInitial(before, rest string) bool {
	before = strings.TrimSuffix(before, " ")
	previous := before[len(strings.TrimRightFunc(before, unicode.IsLetter)):]
	next := leadingWord(strings.TrimPrefix(rest, " "))
	isName := func(word string) bool { return isCapitalised(word) && !isOpener(word) }
	follows := isName(previous) && !numbered.has(previous) && strings.ContainsFunc(previous, unicode.IsLower)
	return isName(next) && (follows || len(next) == 1 || strings.HasSuffix(before, "."))
}

func isTelephone(left, rest string) bool {
	if len(left) != 3 || span(left, isDigit) != 3 {
		return false
	}
	digits := span(rest, isDigit)
	return digits == 4 || digits == 3 && strings.HasPrefix(rest[3:], "-")
}

func inMailAddress(rest string) bool {
	const longestName = 64
	name := span(rest[:min(len(rest), longestName)], func(r rune) bool { return isAlphanumeric(r) || strings.ContainsRune(".-_+", r) })
	return strings.HasPrefix(rest[name:], "@")
}

// fusedCut finds the second word in "don't", "cannot" or "gonna", or returns 0.
func fusedCut(word string) int {
	switch last := len(word) - 1; word[last] | 0x20 {
	case 't':
		if stem := strings.TrimRightFunc(word[:last], isApostrophe); len(stem) < last && lastRune(stem)|0x20 == 'n' {
			return len(stem) - 1
		}
		if fusedBeforeThree.has(word) {
			return len(word) - 3
		}
		fallthrough
	case 'a', 'e':
		if fusedBeforeTwo.has(word) {
			return len(word) - 2
		}
	}
	return 0
}

// keepsStop reports whether the full stop between a word and the rest belongs to the word.
func keepsStop(word, rest string) bool {
	if strings.HasPrefix(rest, "..") {
		return false
	}
	capital, next := isCapitalised(word), rest[span(rest, isSpace):]
	switch {
	case abbreviations.has(word), word == "v", capital && titles.has(word):
		return true
	case len(word) == 1 && capital:
		return true
	case shortened.has(word) && isLower(leadingWord(next)), firstRune(rest) == ',' && len(word) <= longestListed:
		return unicode.IsLetter(lastRune(word))
	case labels.has(word):
		return isDigit(firstRune(next))
	}
	// Dotted initials, such as U.S. and e.g.
	return len(word) >= 3 && word[1] == '.' && word[len(word)-2] == '.' && unicode.IsLetter(lastRune(word))
}

// isBrokenOff recognises "th- the" in a transcript, and "pre- and post-war".
func isBrokenOff(word, rest string) bool {
	return isSpace(firstRune(rest)) && (len(word) <= 2 && !isDigit(lastRune(word)) || prefixes.has(word))
}
