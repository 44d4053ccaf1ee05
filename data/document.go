// Package data defines what every stage reads and writes: documents, their
// tokens and sentences, spans, relations and senses.
//
// Positions are integers and half-open. Character offsets count code points.
package data

import (
	"fmt"
	"sort"
	"strings"
)

// Scheme names the convention that a document's dependencies follow.
type Scheme string

// The dependency schemes that hence tells apart.
const (
	NoScheme    Scheme = ""         // no dependencies
	UD          Scheme = "ud"       // Universal Dependencies, version 2
	Stanford    Scheme = "stanford" // Stanford dependencies, as in the shared task
	OtherScheme Scheme = "other"    // any other, such as spaCy's
)

// Token is one word or punctuation mark.
type Token struct {
	Word       string // as written, without markup, escapes, or a hyphen that only broke the line
	Tag        string // Penn Treebank tag, or empty
	Label      string // dependency label, or empty when the token has no head
	Head       int    // position of the head in the sentence, from 1; 0 is the root
	Start, End int    // code points of Document.Text

	AfterMarkup bool // what is not prose, such as a tag or a page number, lies before it
	Attached    bool // a reader sees no space before it, whatever the offsets say
}

// Touches reports whether a reader sees no space between a token and the next.
func (t *Token) Touches(next *Token) bool { return t.End == next.Start || next.Attached }

// Sentence is a run of a document's tokens.
type Sentence struct {
	Range
	NewParagraph bool
	Detached     bool // the edge of a table cell lies before it, which no relation crosses
}

// Document is a text with as much analysis as is known. It may have text
// alone, text and tokens, or sentences with tags and dependencies too.
// Sentences, once present, cover the tokens in order.
type Document struct {
	ID        string
	Text      string
	Markup    Markup // of Text
	Lines     Lines  // what a line break in Text means
	Tokens    []Token
	Sentences []Sentence
	Scheme    Scheme
	Relations []Relation

	// ReplacedScheme is that of the dependencies that the document came with, once a parser has replaced them.
	ReplacedScheme Scheme
	FromText       bool    // it came without tokens, and a parser has supplied them
	Fields         []Field // the other columns or keys of the record that it came from
}

// Field is a named value of a record.
type Field struct {
	Name, Value string
	JSON        bool // Value is a number, true, false, a list or an object as JSON has it, or empty for null
}

// TokensOf returns the tokens of one sentence, without copying them.
func (d *Document) TokensOf(s Sentence) []Token { return d.Tokens[s.Start:s.End] }

// SentenceAt returns the index of the sentence that holds a token.
func (d *Document) SentenceAt(token int) int {
	return sort.Search(len(d.Sentences), func(i int) bool { return d.Sentences[i].End > token })
}

// Masked reports whether the words were replaced by underscores, as corpora do
// with text that they may not distribute. One word in ten may be left, because
// DISRPT does not mask the parts of a contraction.
func (d *Document) Masked() bool {
	if len(d.Tokens) == 0 {
		return strings.Contains(d.Text, "_") && strings.Trim(d.Text, "_ \t\r\n") == ""
	}
	readable := 0
	for _, t := range d.Tokens {
		if strings.Trim(t.Word, "_") != "" {
			if readable++; 10*readable > len(d.Tokens) {
				return false
			}
		}
	}
	return true
}

// MaxSentence is the most tokens in a given sentence. An argument may be a whole
// sentence, so the output grows with the square of its length.
const MaxSentence = 2000

// CheckSentences reports sentences that are too long, or do not cover the tokens in order.
func (d *Document) CheckSentences() error {
	end := 0
	for i, s := range d.Sentences {
		if s.Start != end || s.Len() <= 0 || s.End > len(d.Tokens) || i == len(d.Sentences)-1 && s.End != len(d.Tokens) {
			return fmt.Errorf("document %s: sentence %d has tokens %d to %d, but the sentences must cover all %d tokens in order",
				d.ID, i+1, s.Start, s.End, len(d.Tokens))
		}
		if s.Len() > MaxSentence {
			return fmt.Errorf("document %s: sentence %d has %d tokens, above the limit of %d: split it, or give the document as plain text",
				d.ID, i+1, s.Len(), MaxSentence)
		}
		end = s.End
	}
	return nil
}
