package conllu

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hence/hence/data"
)

// What stands between tokens when the file does not say.
const (
	wordGap      = " "
	paragraphGap = "\n\n"
)

// surface is a token as the text has it, which may stand for several words.
type surface struct {
	Row
	form  string
	words int
}

// textBuilder rebuilds a document's text, and gives tokens their offsets in it.
type textBuilder struct {
	bytes  strings.Builder
	length int    // in code points
	gap    string // due before the next token
	exact  bool   // gap came from SpacesAfter
}

func (b *textBuilder) write(s string) {
	b.bytes.WriteString(s)
	b.length += utf8.RuneCountInString(s)
}

func (b *textBuilder) finish() string {
	if b.exact {
		b.write(b.gap)
	}
	return b.bytes.String()
}

func (b *textBuilder) addSentence(tokens []data.Token, surfaces []surface, comment string, newParagraph bool) {
	if newParagraph && !b.exact && b.length > 0 {
		b.gap = paragraphGap
	}
	spelled := spell(comment, surfaces)
	for i, s := range surfaces {
		form, gap := data.Unescape(s.form), wordGap
		if strings.EqualFold(s.Item("SpaceAfter"), "No") {
			gap = ""
		}
		if spelled != nil {
			form = spelled[i].form
			if i+1 < len(surfaces) {
				gap = spelled[i].gap
			}
		}
		if s.Item(touchesItem) != "" {
			gap = ""
		}
		b.write(b.gap)
		b.write(unescapeItem(s.Item("SpacesBefore")))
		start := b.length
		b.write(form)
		share(tokens[:s.words], start, b.length)
		tokens = tokens[s.words:]
		spaces := unescapeItem(s.Item("SpacesAfter"))
		b.gap, b.exact = cmp.Or(spaces, gap), spaces != ""
	}
}

type spelling struct{ form, gap string }

// spell finds each surface in the sentence's text comment, or returns nil if the two disagree.
func spell(comment string, surfaces []surface) []spelling {
	spelled := make([]spelling, len(surfaces))
	for i, s := range surfaces {
		form := s.form
		if !strings.HasPrefix(comment, form) {
			form = data.Unescape(form)
		}
		rest, found := strings.CutPrefix(comment, form)
		if !found {
			return nil
		}
		comment = strings.TrimLeftFunc(rest, unicode.IsSpace)
		spelled[i] = spelling{form, rest[:len(rest)-len(comment)]}
	}
	if comment != "" {
		return nil
	}
	return spelled
}

// share divides a surface among its words. Each takes its own length, as far as
// that leaves a character for those that follow, and the last takes the rest.
func share(words []data.Token, start, end int) {
	for i := range words {
		w := &words[i]
		w.Start, w.End = start, end
		if following := len(words) - 1 - i; following > 0 {
			w.End = max(start, min(start+utf8.RuneCountInString(w.Word), end-following))
		}
		start = w.End
	}
}
