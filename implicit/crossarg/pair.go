// Package crossarg infers the connective and sense of an implicit relation from
// explicit relations that resemble it (Hong et al. 2012).
//
// Mine takes the explicit pairs out of a parsed document, and a Builder writes
// them as an Index. An Engine asks a Source, such as that index, for comparable
// pairs and lets their connectives vote. Distil condenses an index into a
// Table, which holds no text and votes fast enough for the parser.
package crossarg

import (
	"slices"
	"strings"

	"github.com/hence/hence/data"
)

// Pair is the two arguments of a relation, without its connective.
type Pair struct {
	Arg1, Arg2 Argument
	Across     bool // they lie in different sentences
}

// Argument is the tokens of one argument. A token's Head counts within the
// argument, and is 0 for a head outside it.
type Argument []data.Token

// Example is an explicit pair.
type Example struct {
	Pair
	Connective Cue     // without modifiers, and with the sense that the parser gave it
	Confidence float32 // the parser's, in steps of 1/255 once indexed
	Inverted   bool    // Arg2 comes first in the text
	Verdicts
}

// Cue is a connective or trigger, in lower case, with a sense. The zero Cue is none.
type Cue struct {
	Text  string
	Sense data.Sense
}

// PairOf returns a relation's arguments. It reads their token lists and nothing
// else of the relation; they must pass Document.CheckTokens.
func PairOf(doc *data.Document, r *data.Relation) Pair {
	first, second := positionsOf(r.Arg1.Tokens), positionsOf(r.Arg2.Tokens)
	pair := Pair{Arg1: argumentAt(doc, first), Arg2: argumentAt(doc, second)}
	if len(first) > 0 && len(second) > 0 {
		pair.Across = doc.SentenceAt(first[len(first)-1]) != doc.SentenceAt(second[0])
	}
	return pair
}

func positionsOf(span data.Span) []int { return slices.Collect(span.Sorted().All()) }

func argumentAt(doc *data.Document, positions []int) Argument {
	argument := make(Argument, len(positions))
	for i, position := range positions {
		t := doc.Tokens[position]
		if sentence := doc.SentenceAt(position); t.Head > 0 && sentence < len(doc.Sentences) {
			head, inside := slices.BinarySearch(positions, doc.Sentences[sentence].Start+t.Head-1)
			t.Head = head + 1
			if !inside {
				t.Head = 0
			}
		}
		argument[i] = t
	}
	return argument
}

// touches reports whether no space comes before the ith token.
func (a Argument) touches(i int) bool { return i > 0 && a[i].Start > 0 && a[i].Start == a[i-1].End }

// String returns the words, with a space wherever the text had any.
func (a Argument) String() string {
	var b strings.Builder
	for i := range a {
		if i > 0 && !a.touches(i) {
			b.WriteByte(' ')
		}
		b.WriteString(a[i].Word)
	}
	return b.String()
}
