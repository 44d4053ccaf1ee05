package token

import (
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const escape = '\x1b' // begins a colour code

type lineKind uint8

const (
	prose    lineKind = iota
	blank             // also a rule, a code fence, and the ".START" of WSJ files
	heading           // "## Title"
	bullet            // "- item"
	numbered          // "2. item"
)

// line is one line of the text, without the space and quotation marks (">") around it.
type line struct {
	start, end int // in bytes
	text       string
	kind       lineKind
	marker     int // length of the heading or list marker
	number     int // of a numbered item
	indent     int
}

// width is the line's length as its writer saw it.
func (l line) width() int { return l.indent + utf8.RuneCountInString(l.text) }

func lines(text string) iter.Seq[line] {
	return func(yield func(line) bool) {
		for start := 0; start < len(text); {
			length, ending := lineLength(text[start:])
			if !yield(newLine(text[start:start+length], start)) {
				return
			}
			start += length + ending
		}
	}
}

func lineLength(text string) (length, ending int) {
	const paragraphSeparator = "\u2029"
	for i := range len(text) {
		switch c := text[i]; {
		case c > '\r' && c != paragraphSeparator[0]:
		case strings.HasPrefix(text[i:], "\r\n"):
			return i, 2
		case c == '\n', c == '\r':
			return i, 1
		case strings.HasPrefix(text[i:], paragraphSeparator):
			if i == 0 {
				return 0, len(paragraphSeparator)
			}
			return i, 0 // it comes round again, as a blank line
		}
	}
	return len(text), 0
}

func newLine(raw string, offset int) line {
	indent := span(raw, func(r rune) bool { return isSpace(r) && r != escape || r == '>' })
	text := strings.TrimRightFunc(raw[indent:], isSpace)
	l := line{start: offset + indent, end: offset + indent + len(text), text: text, indent: indent}
	first := text[:span(text, func(r rune) bool { return !isSpace(r) })]
	switch {
	case text == "", text == ".START", isRule(text), strings.HasPrefix(text, "```") && strings.Count(text, "```") == 1:
		l.kind = blank
	case first == text:
	case len(first) <= 6 && strings.Trim(first, "#") == "":
		l.kind, l.marker = heading, len(first)
		if title := strings.TrimRight(text, "#"); isSpace(lastRune(title)) {
			l.end = l.start + len(title)
		}
	case utf8.RuneCountInString(first) == 1 && strings.Contains("-*+•◦▪‣●", first):
		l.kind, l.marker = bullet, len(first)
	case len(first) > 1 && len(first) <= 4 && span(first, isDigit) == len(first)-1 && strings.ContainsRune(".)", lastRune(first)):
		l.kind, l.marker = numbered, len(first)
		l.number, _ = strconv.Atoi(first[:len(first)-1]) // at most three digits
	}
	return l
}

// isRule leaves out underscores, which are the words of a masked document.
func isRule(text string) bool {
	return len(text) >= 3 && strings.ContainsRune("-=*", rune(text[0])) &&
		span(text, func(r rune) bool { return r == rune(text[0]) || isSpace(r) }) == len(text)
}

func endsSentence(text string) bool {
	return strings.ContainsRune(".!?:…", lastRune(strings.TrimRight(text, `"'”’)]*_`)))
}

// runsOn reports whether a sentence plainly goes on from one line to the next.
func runsOn(above, below line) bool {
	return !endsSentence(above.text) && (unicode.IsLower(firstRune(below.text)) || lastRune(above.text) == ',')
}

// hasSentences reports whether one sentence seems to end, and another to begin, inside the text.
func hasSentences(text string) bool {
	previous := ""
	for word := range strings.FieldsSeq(text) {
		if len(previous) > 3 && unicode.IsLower(firstRune(previous)) && lastRune(previous) != ':' && endsSentence(previous) && unicode.IsUpper(firstRune(word)) {
			return true
		}
		previous = word
	}
	return false
}
