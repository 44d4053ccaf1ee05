package signal

import (
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/outline"
	"github.com/hence/hence/lexical"
)

var (
	// These modify a connective wherever they stand before one.
	focusing = outline.WordsOf(`apparently especially even largely least mainly merely mostly only part
		particularly partly perhaps possibly precisely presumably primarily probably shortly simply just`)
	closingWords = outline.WordsOf("part least") // of "in large part" and "at least"
	timing       = outline.WordsOf("immediately soon long ever")
	prepositions = outline.WordsOf("in of to and or")
	lasting      = outline.WordsOf("wait waits waited spend spends spent take takes took last lasts lasted stayed worked")
	// These take a length of time.
	temporal = outline.WordsOf("after afterward afterwards before earlier later previously prior since thereafter")
)

func (e *Entry) modifiable() bool {
	return e.Use == Subordinator || e.Use == Preposition || e.Use == Nominal
}

// Modified returns the match's tokens with the modifiers before them: "partly because", "two weeks after".
func (m Match) Modified(doc *outline.Doc) data.Span {
	const longest = 5 // words
	first := m.Tokens.First()
	if !m.modifiable() && !doc.Is(first, temporal) {
		return m.Tokens
	}
	start := first
	var words []string
	for i := first - 1; i >= max(first-longest, doc.Sentence(first).Start) && !doc.IsMark(i); i-- {
		words = slices.Insert(words, 0, lexical.Lower(doc.Tokens[i].Word))
		if data.IsModifier(words) && modifies(doc, i, first) {
			start = i
		} else if i == first-1 && !doc.Is(i, focusing) {
			break
		}
	}
	modified := slices.Clone(m.Tokens)
	modified[0].Start = start
	return modified
}

// modifies tells "left two hours after" from "slept for two hours after", and "came back when" from "back when".
func modifies(doc *outline.Doc, start, connective int) bool {
	last := connective - 1
	switch tag := doc.Tokens[last].Tag; {
	case doc.Is(last, focusing):
		return start == last || doc.Is(last, closingWords) || doc.Is(start, focusing)
	case tag == "NN" || tag == "NNS":
		return doc.Is(connective, temporal) && !isDuration(doc, last) && !doc.Is(start, prepositions)
	case doc.Is(last, timing) && doc.Is(connective, temporal):
		return true
	}
	return doc.Head(last) > last && doc.Head(start) > start
}

// isDuration reports whether a length of time belongs to the words before it: "for two hours", "waited two hours".
func isDuration(doc *outline.Doc, unit int) bool {
	head := doc.Head(unit)
	return doc.Child(unit, "case") != outline.None || head != outline.None && head < unit && doc.Is(head, lasting)
}
