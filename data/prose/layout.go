package prose

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/hence/hence/data"
)

// Wrapping gives lines of between so many characters.
const narrowestWrap, widestWrap = 25, 200

// style is what a single line break means in a text.
type style uint8

const (
	wrapped        style = iota // a space: only blank lines divide paragraphs
	shortLastLines              // a space, unless the line above is not full
	sentenceLines
	paragraphLines
)

// layout is how a text was set in lines.
type layout struct {
	style     style
	spacing   int // the blank lines that follow every line
	margin    int // the width that few lines exceed; 0 once the text is known not to be wrapped
	width     int // the usual width of a full line; 0 if the text is not wrapped
	lowerCase bool
}

// survey finds a text's layout. What the user says of its lines decides the style.
func survey(lines []line, meaning data.Lines) layout {
	y := layout{margin: marginOf(lines), lowerCase: inLowerCase(lines)}
	y.spacing = y.spacingOf(lines)
	var breaks, gaps, runOn, runOnWidths, withSentences int
	for i := 1; i < len(lines); i++ {
		switch above, l := &lines[i-1], &lines[i]; {
		case l.above == pageBreak:
		case l.above != lineBreak, l.blanks > y.spacing:
			gaps++
		case l.marker > 0:
		case y.runsOn(above, l) && above.width() <= widestWrap:
			breaks, runOn, runOnWidths = breaks+1, runOn+1, runOnWidths+above.width()
		case y.isParagraph(above) || y.isParagraph(l):
			breaks, withSentences = breaks+1, withSentences+1
		default:
			breaks++
		}
	}
	isWrapped := y.mostlyRunOn(runOn, breaks)
	if isWrapped {
		y.width = runOnWidths / runOn
	} else {
		y.margin = 0
	}
	const linesPerGap = 40 // with more, blank lines are too rare to be what divides paragraphs
	switch {
	case meaning == data.WrappedLines, isWrapped && linesPerGap*gaps > breaks:
		y.style = wrapped
	case isWrapped:
		y.style = shortLastLines
	case 5*withSentences < breaks, 4*gaps > breaks && 2*withSentences < breaks:
		y.style = sentenceLines
	default:
		y.style = paragraphLines
	}
	return y
}

func marginOf(lines []line) int {
	if len(lines) == 0 {
		return 0
	}
	widths := make([]int, len(lines))
	for i := range lines {
		widths[i] = lines[i].width()
	}
	slices.Sort(widths)
	return widths[len(widths)*9/10]
}

// spacingOf counts the blank lines between the wrapped lines of a double-spaced text.
func (y *layout) spacingOf(lines []line) int {
	const widestSpacing = 3
	var breaks, runOn [widestSpacing + 1]int
	for i := 1; i < len(lines); i++ {
		if above, l := &lines[i-1], &lines[i]; l.above == lineBreak && l.blanks <= widestSpacing {
			breaks[l.blanks]++
			if y.reachesMargin(above, l) && y.runsOn(above, l) {
				runOn[l.blanks]++
			}
		}
	}
	usual := slices.IndexFunc(breaks[:], func(n int) bool { return 10*n >= len(lines) })
	if usual > 0 && y.mostlyRunOn(runOn[usual], breaks[usual]) {
		return usual
	}
	return 0
}

// mostlyRunOn asks more of a text without capitals, where any long line seems to run on.
func (y *layout) mostlyRunOn(runOn, breaks int) bool {
	return runOn > 0 && (2*runOn >= breaks || !y.lowerCase && 3*runOn >= breaks)
}

// isParagraph reports whether a line holds more than a sentence.
func (y *layout) isParagraph(l *line) bool {
	const longestSentence = 500
	return hasSentences(l.text, y.lowerCase) || len(l.text) > longestSentence
}

// runsOn reports whether a sentence plainly goes on from one line to the next.
func (y *layout) runsOn(above, l *line) bool {
	switch {
	case endsSentence(above.text):
		return false
	case above.dangles(), brokenWord(above.text) != "" && unicode.IsLetter(firstRune(l.text)):
		return true
	case y.lowerCase, !hasLower(above.text) && !hasLower(l.text):
		return y.reachesMargin(above, l)
	}
	return unicode.IsLower(firstRune(l.text)) && !isAddress(l.text)
}

// reachesMargin allows for type whose letters differ in width.
func (y *layout) reachesMargin(above, l *line) bool {
	return narrowestWrap <= y.margin && y.margin <= widestWrap && 100*widthWithNextWord(above, l) >= 85*y.margin
}

// isFull reports whether a line of a wrapped text had no room for the next word.
func (y *layout) isFull(above, l *line) bool {
	return y.width > 0 && widthWithNextWord(above, l) >= y.width
}

func widthWithNextWord(above, l *line) int {
	return above.width() + 1 + utf8.RuneCountInString(l.firstWord())
}
