package data

import (
	"fmt"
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
