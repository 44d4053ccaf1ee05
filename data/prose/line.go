package prose

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hence/hence/data"
)

const (
	colourEscape = '\x1b'
	softHyphen   = '\u00ad'
	wsjStart     = ".START" // begins a file of the Wall Street Journal, which has a sentence a line
	bullets      = "•◦▪‣●⁃"
)

// separation is the strongest thing that stands between two lines, apart from blank lines.
type separation uint8

const (
	lineBreak separation = iota
	pageBreak
	blockEdge // of markup, or a rule
	cellEdge
)

// line is a line that is not blank, without the space and quotation marks (">") around it.
type line struct {
	data.Range // in bytes
	text       string
	indent     int
	marker     int // length of a list item's bullet or number
	number     int // of a numbered item
	blanks     int // blank lines before it
	above      separation
}

// width is the line's length as its writer saw it.
func (l *line) width() int { return l.indent + utf8.RuneCountInString(l.text) }

func (l *line) firstWord() string { return l.text[:indexOrEnd(l.text, IsSpace)] }

func (l *line) lastWord() string { return l.text[strings.LastIndexAny(l.text, " \t")+1:] }

// apart reports whether more than a line break stands before the line.
func (l *line) apart() bool { return l.blanks > 0 || l.above != lineBreak }

func splitLines(text string) (lines []line) {
	blanks, above := 0, lineBreak
	for start := 0; start < len(text); {
		length, ending, below := lineLength(text[start:])
		switch l := newLine(text[start:start+length], start); {
		case l.text == "" && below != pageBreak:
			blanks++
		case l.text == "":
		case l.text == wsjStart, isRule(l.text):
			above = max(above, blockEdge)
		default:
			l.blanks, l.above = blanks, above
			lines = append(lines, l)
			blanks, above = 0, lineBreak
		}
		above = max(above, below)
		start += length + ending
	}
	return lines
}

// lineLength measures the first line of a text, and what ends it.
func lineLength(text string) (length, ending int, below separation) {
	const lineSeparator = '\u2028'
	for i := range len(text) {
		// Few bytes can begin a line ending, so most need not be decoded.
		if c := text[i]; c >= ' ' && c != string(lineSeparator)[0] {
			continue
		}
		switch r := firstRune(text[i:]); r {
		case '\r':
			// A file whose CR LF was converted a second time has CR CR LF.
			for _, end := range [...]string{"\r\n", "\r\r\n"} {
				if strings.HasPrefix(text[i:], end) {
					return i, len(end), lineBreak
				}
			}
			return i, 1, lineBreak
		case '\n', '\v', lineSeparator:
			return i, utf8.RuneLen(r), lineBreak
		case '\f':
			return i, 1, pageBreak
		case blockSeparator:
			return i, utf8.RuneLen(r), blockEdge
		case cellSeparator:
			return i, 1, cellEdge
		}
	}
	return len(text), 0, lineBreak
}

func newLine(raw string, offset int) line {
	indent := indexOrEnd(raw, func(r rune) bool { return r == colourEscape || r != '>' && !IsSpace(r) })
	text := strings.TrimRightFunc(raw[indent:], func(r rune) bool { return r != softHyphen && IsSpace(r) })
	l := line{Range: data.Range{Start: offset + indent, End: offset + indent + len(text)}, text: text, indent: indent}
	if first := l.firstWord(); first != text {
		l.marker, l.number = listMarker(first, text[len(first):])
	}
	return l
}

// listMarker measures the first word of a line if it marks an item. A line that
// also holds the next item is an inline list, whose marks are all tokens.
func listMarker(first, rest string) (length, number int) {
	const longestNumber = 3
	if first == "-" || first == "*" || first == "+" {
		return 1, 0
	}
	if utf8.RuneCountInString(first) == 1 && strings.Contains(bullets, first) && !strings.Contains(rest, first) {
		return len(first), 0
	}
	digits := indexOrEnd(first, func(r rune) bool { return r < '0' || r > '9' })
	suffix := first[digits:]
	if digits == 0 || digits > longestNumber || suffix != "." && suffix != ")" {
		return 0, 0
	}
	number, _ = strconv.Atoi(first[:digits]) // only digits
	if strings.Contains(rest, " "+strconv.Itoa(number+1)+suffix+" ") {
		return 0, 0
	}
	return len(first), number
}

// isRule leaves out underscores, which are the words of a masked document.
func isRule(text string) bool {
	return len(text) >= 3 && strings.ContainsRune("-=*~", rune(text[0])) && strings.Trim(text, text[:1]+" \t") == ""
}

// IsSpace includes control characters and the spaces that have no width.
func IsSpace(r rune) bool {
	if r < utf8.RuneSelf {
		return r <= ' ' || r == 0x7f
	}
	return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Cf, r)
}

func indexOrEnd(text string, test func(rune) bool) int {
	if i := strings.IndexFunc(text, test); i >= 0 {
		return i
	}
	return len(text)
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
