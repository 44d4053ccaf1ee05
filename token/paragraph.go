package token

import (
	"iter"
	"unicode/utf8"
)

// layout is what a single line break means in a text.
type layout uint8

const (
	// Blank lines alone divide paragraphs, whose lines are wrapped or are sentences.
	blankLines layout = iota
	// Every line is a paragraph.
	longLines
	// Lines are wrapped, and a paragraph ends with a line that is not full.
	shortLastLines
)

// survey finds a text's layout, and the width of its full lines.
func survey(text string) (_ layout, width int) {
	const widestWrap = 200
	var breaks, runOn, runOnWidths, withSentences, gaps int
	above, begun := line{kind: blank}, false
	for l := range lines(text) {
		switch {
		case l.kind == blank:
		case above.kind == blank && begun:
			gaps++
		case l.kind == prose && above.kind != blank && above.kind != heading:
			breaks++
			if runsOn(above, l) && above.width() <= widestWrap {
				runOn++
				runOnWidths += above.width()
			} else if hasSentences(above.text) || hasSentences(l.text) {
				withSentences++
			}
		}
		above, begun = l, begun || l.kind != blank
	}
	wrapped := 3*runOn >= breaks
	if width = widestWrap; wrapped && runOn > 0 {
		width = runOnWidths / runOn
	}
	switch {
	case wrapped && gaps == 0:
		return shortLastLines, width
	case wrapped, gaps > 0 && 5*withSentences < breaks:
		return blankLines, width
	}
	return longLines, width
}

// divider decides, line by line, where paragraphs begin.
type divider struct {
	layout layout
	width  int
	opener line // the first line of the paragraph
	above  line
}

// leftRoom reports whether the line above ended although the next word would have fitted.
func (d *divider) leftRoom(l line) bool {
	word := l.text[:span(l.text, func(r rune) bool { return !isSpace(r) })]
	return d.above.width()+1+utf8.RuneCountInString(word) < d.width
}

// begins reports whether a line that is not blank begins a paragraph.
func (d *divider) begins(l line) bool {
	switch {
	case d.above.kind == blank, d.above.kind == heading, l.kind == heading:
		return true
	case l.kind != prose:
		// Wrapping can also put a dash or a number at the start of a line.
		return d.opener.kind == bullet || d.opener.kind == numbered || d.leftRoom(l) || d.layout == longLines ||
			endsSentence(d.above.text) && l.number <= 1
	case d.layout == longLines:
		return !runsOn(d.above, l) || hasSentences(l.text) && d.above.width() > d.width
	case d.layout == shortLastLines:
		return !runsOn(d.above, l) && (d.leftRoom(l) || endsSentence(d.above.text) && l.indent > d.above.indent && d.opener.kind == prose)
	}
	return false
}

// paragraphs yields the lines of each paragraph, with start moved past any
// heading or list marker. The slice is reused.
func paragraphs(text string) iter.Seq[[]line] {
	return func(yield func([]line) bool) {
		d := divider{above: line{kind: blank}}
		d.layout, d.width = survey(text)
		var paragraph []line
		for l := range lines(text) {
			if l.kind != blank {
				if d.begins(l) {
					if !yield(paragraph) {
						return
					}
					l.start += l.marker
					paragraph, d.opener = paragraph[:0], l
				}
				paragraph = append(paragraph, l)
			}
			d.above = l
		}
		yield(paragraph)
	}
}
