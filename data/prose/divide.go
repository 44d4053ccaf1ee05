package prose

import (
	"unicode"

	"github.com/hence/hence/data"
)

// longestTitle is the width up to which a line without a full stop may be a title.
const longestTitle = 60

// boundary is what a line begins.
type boundary uint8

const (
	nothing boundary = iota
	newSentence
	newParagraph
)

// divider decides, line by line, where passages begin.
type divider struct {
	layout
	lines   []line
	meaning data.Lines
	opener  int // the first line of the passage
}

func newDivider(lines []line, meaning data.Lines) *divider {
	return &divider{layout: survey(lines, meaning), lines: lines, meaning: meaning}
}

// passageEnd returns the line after the passage that begins at a line, and what that begins.
func (d *divider) passageEnd(start int) (int, boundary) {
	d.opener = start
	for i := start + 1; i < len(d.lines); i++ {
		if b := d.before(i); b != nothing {
			return i, b
		}
	}
	return len(d.lines), newParagraph
}

func (d *divider) before(i int) boundary {
	l := &d.lines[i]
	switch {
	case l.above >= blockEdge, d.meaning == data.ParagraphLines:
		return newParagraph
	case d.meaning == data.SentenceLines && l.blanks > 0:
		return newParagraph
	case d.meaning == data.SentenceLines:
		return newSentence
	case l.marker > 0:
		return paragraphIf(d.beginsItem(i))
	case l.above == pageBreak:
		return paragraphIf(!d.crossesPage(i))
	case l.blanks > d.spacing:
		return paragraphIf(!d.crossesGap(i))
	}
	return d.atLineBreak(&d.lines[i-1], l)
}

func paragraphIf(begins bool) boundary {
	if begins {
		return newParagraph
	}
	return nothing
}

func (d *divider) atLineBreak(above, l *line) boundary {
	runsOn := d.runsOn(above, l)
	switch {
	case d.style == paragraphLines:
		return paragraphIf(!runsOn || above.width() > widestWrap && hasSentences(l.text, d.lowerCase))
	case d.style == wrapped, runsOn:
		return nothing
	case d.style == sentenceLines:
		return newSentence
	}
	indented := endsSentence(above.text) && l.indent > above.indent && d.lines[d.opener].marker == 0
	return paragraphIf(indented || !d.isFull(above, l))
}

// beginsItem knows that wrapping can also put a dash or a number at the start of a line.
func (d *divider) beginsItem(i int) bool {
	above, l := &d.lines[i-1], &d.lines[i]
	inList := d.lines[d.opener].marker > 0
	return inList || l.blanks > d.spacing || !d.isFull(above, l) || endsSentence(above.text) && l.number <= 1
}

// crossesPage reports whether a paragraph goes on over a page break.
func (d *divider) crossesPage(i int) bool {
	above, l := &d.lines[i-1], &d.lines[i]
	if endsSentence(above.text) {
		return isLowerWord(l.firstWord()) && !d.lowerCase || d.isFull(above, l) && l.indent <= above.indent
	}
	return d.runsOn(above, l) || d.isFull(above, l) || above.width() > longestTitle
}

// crossesGap reports whether blank lines interrupt a sentence, as where a page ended.
func (d *divider) crossesGap(i int) bool {
	above, l := &d.lines[i-1], &d.lines[i]
	last := lastRune(above.text)
	isOpen := unicode.IsLetter(last) || unicode.IsDigit(last) || last == ',' || brokenWord(above.text) != ""
	if !isOpen || endsSentence(above.text) || isAddress(above.text) {
		return false
	}
	const longestSalutation = 30
	full := d.isFull(above, l)
	resumes := isLowerWord(l.firstWord()) && !d.lowerCase && (full || above.width() > longestSalutation)
	goesOn := resumes || above.dangles() && last != ',' || full && i-1 > d.opener
	return goesOn && d.reachesStop(i)
}

// reachesStop reports whether a sentence ends in the lines from one on, before the next gap.
func (d *divider) reachesStop(first int) bool {
	for i := first; i < len(d.lines) && (i == first || d.lines[i].blanks <= d.spacing); i++ {
		if text := d.lines[i].text; endsSentence(text) || hasSentences(text, d.lowerCase) {
			return true
		}
	}
	return false
}
