package data

import (
	"strings"
	"unicode/utf8"
)

const slicerStride = 32

// Slicer cuts a text at code-point offsets in constant time.
type Slicer struct {
	text   string
	length int
	marks  []int // byte offset of every slicerStride-th code point; nil for ASCII
}

// NewSlicer indexes a text.
func NewSlicer(text string) Slicer {
	s := Slicer{text: text, length: utf8.RuneCountInString(text)}
	if s.length == len(text) {
		return s
	}
	s.marks = make([]int, 0, s.length/slicerStride+1)
	n := 0
	for offset := range text {
		if n%slicerStride == 0 {
			s.marks = append(s.marks, offset)
		}
		n++
	}
	return s
}

// Len returns the number of code points in the text.
func (s Slicer) Len() int { return s.length }

// Slice returns the part of the text that a range covers.
func (s Slicer) Slice(r Range) string {
	return s.text[s.byteOffset(r.Start):s.byteOffset(max(r.Start, r.End))]
}

// Join returns the text of each range, joined by spaces.
func (s Slicer) Join(chars Span) string {
	if len(chars) == 1 {
		return s.Slice(chars[0])
	}
	pieces := make([]string, len(chars))
	for i, r := range chars {
		pieces[i] = s.Slice(r)
	}
	return strings.Join(pieces, " ")
}

func (s Slicer) byteOffset(position int) int {
	switch {
	case position <= 0:
		return 0
	case position >= s.length:
		return len(s.text)
	case s.marks == nil:
		return position
	}
	offset := s.marks[position/slicerStride]
	for range position % slicerStride {
		_, size := utf8.DecodeRuneInString(s.text[offset:])
		offset += size
	}
	return offset
}

// Locate gives each relation the document's ID, and
// fills the Chars and Text of each part from its Tokens.
func (d *Document) Locate() {
	slicer := NewSlicer(d.Text)
	for i := range d.Relations {
		r := &d.Relations[i]
		r.DocID = d.ID
		for _, part := range r.Parts() {
			if len(part.Tokens) == 0 {
				continue
			}
			part.Chars = d.characters(part.Tokens)
			if d.Text != "" {
				part.Text = slicer.Join(part.Chars)
			} else {
				part.Text = d.Words(part.Tokens)
			}
		}
	}
}

// characters returns what some tokens cover, in pieces that leave markup out.
func (d *Document) characters(tokens Span) Span {
	chars := make(Span, 0, len(tokens))
	for _, run := range tokens {
		for i := run.Start; i < run.End; i++ {
			t := &d.Tokens[i]
			if i == run.Start || t.AfterMarkup {
				chars = append(chars, Range{Start: t.Start})
			}
			chars[len(chars)-1].End = t.End
		}
	}
	return chars
}

// Words joins the words of a span, with a space wherever the text has one.
func (d *Document) Words(tokens Span) string {
	var b strings.Builder
	previous := -1
	for i := range tokens.All() {
		t := &d.Tokens[i]
		if previous >= 0 && (previous != i-1 || !d.Tokens[previous].Touches(t)) {
			b.WriteByte(' ')
		}
		b.WriteString(t.Word)
		previous = i
	}
	return b.String()
}
