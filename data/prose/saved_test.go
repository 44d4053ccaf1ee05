package prose_test

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/hence/hence/data"
)

// wrap breaks lines at a width. With hyphenate, it also divides long words to fill them.
func wrap(text string, width int, hyphenate bool) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		column := 0
		for word := range strings.FieldsSeq(line) {
			letters := []rune(word)
			if room := width - column - 2; column > 0 && len(letters) > room+1 {
				if cut := cutOf(letters, room); hyphenate && cut > 0 {
					b.WriteString(" " + strings.TrimSuffix(string(letters[:cut]), "-") + "-")
					letters = letters[cut:]
				}
				b.WriteByte('\n')
				column = 0
			} else if column > 0 {
				b.WriteByte(' ')
				column++
			}
			b.WriteString(string(letters))
			column += len(letters)
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// cutOf returns the last place within room where a word can be divided, or 0.
func cutOf(word []rune, room int) int {
	for cut := min(room, len(word)-3); cut >= 2; cut-- {
		before := word[cut-1] == '-' || unicode.IsLower(word[cut-1])
		if before && unicode.IsLetter(word[cut-2]) && unicode.IsLower(word[cut]) && unicode.IsLower(word[cut+1]) {
			return cut
		}
	}
	return 0
}

// paginate puts a page break, in which # is the page's number, after every twelfth line.
func paginate(text, pageBreak string) string {
	const pageLines = 12
	var b strings.Builder
	n := 0
	for line := range strings.Lines(text) {
		b.WriteString(line)
		if n++; n%pageLines == 0 {
			b.WriteString(strings.ReplaceAll(pageBreak, "#", fmt.Sprint(n/pageLines)))
		}
	}
	return b.String()
}

// furniture matches what paginate adds.
var furniture = regexp.MustCompile(`\n\n\d+\n\n(\fThe Quarterly Journal\n)?`)

// sentencesOf writes each sentence with what is to follow it.
func sentencesOf(doc *data.Document, between, betweenParagraphs string) string {
	var b strings.Builder
	for i, s := range doc.Sentences {
		if i > 0 && s.NewParagraph {
			b.WriteString(betweenParagraphs)
		} else if i > 0 {
			b.WriteString(between)
		}
		b.WriteString(doc.Words(data.Span{s.Range}))
	}
	return b.String()
}

// transcribe drops capitals and punctuation, except apostrophes.
func transcribe(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsLetter(r), unicode.IsNumber(r), unicode.IsSpace(r), strings.ContainsRune("'’", r):
			return unicode.ToLower(r)
		case unicode.Is(unicode.Pd, r):
			return ' '
		}
		return -1
	}, text)
}

func markUp(text, before, after string, escape *strings.Replacer) string {
	var b strings.Builder
	for paragraph := range strings.SplitSeq(strings.TrimSpace(text), "\n\n") {
		b.WriteString(before + escape.Replace(paragraph) + after)
	}
	return b.String()
}
