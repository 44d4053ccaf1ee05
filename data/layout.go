package data

import (
	"fmt"
	"slices"
	"strings"
)

// Markup is the language that a document's text is written in.
type Markup string

// The kinds of markup.
const (
	AutoMarkup Markup = "" // told from the text
	PlainText  Markup = "text"
	Markdown   Markup = "markdown"
	HTML       Markup = "html"
)

// Lines says what a line break means.
type Lines string

// The meanings of a line break. In all of them, a blank line ends a paragraph.
const (
	AutoLines      Lines = ""           // told from the text
	WrappedLines   Lines = "wrapped"    // a space
	SentenceLines  Lines = "sentences"  // each line is one sentence
	ParagraphLines Lines = "paragraphs" // each line is one paragraph
)

// CheckLayout reports a Markup or Lines that is none of the constants.
func (d *Document) CheckLayout() error {
	if !slices.Contains([]Markup{AutoMarkup, PlainText, Markdown, HTML}, d.Markup) {
		return fmt.Errorf("document %s has the unknown markup %q: use text, markdown, html or none", d.ID, d.Markup)
	}
	if lines, err := ParseLines(string(d.Lines)); err != nil || lines != d.Lines {
		return fmt.Errorf("document %s has the unknown lines %q: use wrapped, sentences, paragraphs or none", d.ID, d.Lines)
	}
	return nil
}

// CrossesCells reports whether the edge of a table cell lies within a relation.
func (d *Document) CrossesCells(r *Relation) bool {
	first, last := len(d.Tokens), 0
	for _, part := range r.Parts() {
		for _, run := range part.Tokens {
			first, last = min(first, run.Start), max(last, run.End-1)
		}
	}
	if first > last {
		return false
	}
	later := d.Sentences[d.SentenceAt(first)+1 : d.SentenceAt(last)+1]
	return slices.ContainsFunc(later, func(s Sentence) bool { return s.Detached })
}

// ParseLines reads "auto", "wrapped", "sentences" or "paragraphs".
func ParseLines(name string) (Lines, error) {
	switch lines := Lines(strings.ToLower(name)); lines {
	case "auto":
		return AutoLines, nil
	case AutoLines, WrappedLines, SentenceLines, ParagraphLines:
		return lines, nil
	}
	return "", fmt.Errorf("unknown meaning of lines %q: use auto, wrapped, sentences or paragraphs", name)
}
