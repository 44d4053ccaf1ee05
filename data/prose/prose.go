// Package prose finds the running text in a document: it leaves out markup and
// page furniture, mends words that a line break divides, and says where
// paragraphs begin. It holds the one rule for paragraphs, which raw and
// tokenised documents share.
package prose

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/hence/hence/data"
)

// CodeMark stands on both sides of inline code in a Passage. There is no space
// between the two. Unicode keeps this code point for a program's own use.
const CodeMark = '\uFDD0'

// Passage is a run of prose that no sentence crosses: a paragraph, or a line
// where lines are sentences.
type Passage struct {
	Text         string // on one line
	NewParagraph bool
	Detached     bool // the edge of a table cell lies before it

	first    line
	joined   excerpt  // Text, from the unmarked text
	unmarked *excerpt // from the document's text
}

// Source returns the bytes of the document's text that some bytes of Text stand for.
func (p *Passage) Source(r data.Range) data.Range { return p.unmarked.source(p.joined.source(r)) }

// Lexicon reports whether a word exists, in any letter case. It tells a hyphen
// that only breaks the line from one that belongs to the word. It may be nil.
type Lexicon func(word string) bool

// Passages yields the prose of a document's text, in order. The Passage is reused.
func Passages(doc *data.Document, lexicon Lexicon) iter.Seq[*Passage] {
	return func(yield func(*Passage) bool) {
		unmarked, meaning := unmark(doc)
		text := unmarked.String()
		lines := withoutFurniture(splitLines(text))
		d := newDivider(lines, meaning)
		if meaning == data.AutoLines && strings.HasPrefix(strings.TrimLeftFunc(text, IsSpace), wsjStart) {
			d.style = sentenceLines
		}
		p := Passage{unmarked: unmarked}
		for start, opening := 0, newParagraph; start < len(lines); {
			end, next := d.passageEnd(start)
			p.first, p.NewParagraph, p.Detached = lines[start], opening == newParagraph, lines[start].above == cellEdge
			p.joined.reset(text)
			joinLines(&p.joined, lines[start:end], lexicon)
			p.Text = p.joined.String()
			if !yield(&p) {
				return
			}
			start, opening = end, next
		}
	}
}

// Divide returns the passages of a document that has tokens, as if each were one sentence.
func Divide(doc *data.Document) []data.Sentence {
	if len(doc.Tokens) == 0 {
		return nil
	}
	passages := []data.Sentence{{NewParagraph: true}}
	next := 0
	beginAt := func(offset int, p *Passage) {
		for next < len(doc.Tokens) && doc.Tokens[next].Start < offset {
			next++
		}
		if last := &passages[len(passages)-1]; last.Start < next && next < len(doc.Tokens) {
			last.End = next
			passages = append(passages, data.Sentence{Range: data.Range{Start: next}, NewParagraph: p.NewParagraph, Detached: p.Detached})
		}
	}
	counter, end := NewCounter(doc.Text), 0
	for p := range Passages(doc, nil) {
		// Given tokens may stand in what is not prose. They make a passage of their own.
		beginAt(end, p)
		beginAt(counter.At(p.unmarked.source(p.first.Range).Start), p)
		end = counter.At(p.Source(data.Range{End: len(p.Text)}).End)
	}
	passages[len(passages)-1].End = len(doc.Tokens)
	return passages
}

// MarkParagraphs says, of each of a document's given sentences, whether it begins a paragraph of the text.
func MarkParagraphs(doc *data.Document) {
	passages := Divide(doc)
	for i := range doc.Sentences {
		s := &doc.Sentences[i]
		for len(passages) > 0 && passages[0].Start < s.Start {
			passages = passages[1:]
		}
		begins := len(passages) > 0 && passages[0].Start == s.Start
		s.NewParagraph, s.Detached = begins && passages[0].NewParagraph, begins && passages[0].Detached
	}
}

// Counter turns rising byte offsets into code points, in linear time overall.
type Counter struct {
	text             string
	offset, position int
}

// NewCounter starts at the beginning of a text.
func NewCounter(text string) *Counter { return &Counter{text: text} }

// At returns the number of code points before an offset, which is taken to be no less than the last.
func (c *Counter) At(offset int) int {
	if offset > c.offset {
		c.position += utf8.RuneCountInString(c.text[c.offset:offset])
		c.offset = offset
	}
	return c.position
}
