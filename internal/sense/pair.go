// Package sense gives a pair of arguments its sense. The explicit and the
// non-explicit classifier are both made of it, with different feature groups.
package sense

import (
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/ml/linear"
)

// MaxWords is the most words of an argument that are read. Word pairs grow with its square.
const MaxWords = 128

// Argument is what the features read of one argument.
type Argument struct {
	Positions     []int          // of its words, without punctuation
	Words         []analysis.Key // the distinct ones, lower-cased
	Content       analysis.WordSet
	Signals       []analysis.Key // words of other connectives in it
	Root, Subject *analysis.Token
	RootAt        int

	// Keys is scratch space for one feature group.
	Keys []analysis.Key
}

// Pair is a link as the sense features see it. Reset lets one Pair serve many links.
type Pair struct {
	Doc *analysis.Doc
	analysis.Link
	First, Second Argument
	Layout        analysis.Key // kind of site, order of the arguments, and sentences between them

	// Votes holds what similar explicit pairs say of this one, if the model has a table of votes.
	Votes []float32
}

// Reset makes the pair describe a link, whose arguments must not be empty.
func (p *Pair) Reset(doc *analysis.Doc, link analysis.Link) {
	p.Doc, p.Link, p.Votes = doc, link, p.Votes[:0]
	p.First.reset(doc, link.Arg1)
	p.Second.reset(doc, link.Arg2)
	apart := doc.Tokens[link.Arg2.First()].Sentence - doc.Tokens[link.Arg1.Last()].Sentence
	inOrder := link.Arg1.First() < link.Arg2.First()
	p.Layout = analysis.Key(link.Kind)<<8 | linear.Bucket(min(max(int(apart), 0), 2))<<1 | linear.Flag(inOrder)
}

func (a *Argument) reset(doc *analysis.Doc, span data.Span) {
	*a = Argument{Positions: a.Positions[:0], Words: a.Words[:0], Signals: a.Signals[:0], Keys: a.Keys}
	for i := range span.All() {
		t := &doc.Tokens[i]
		if t.Is(analysis.Punctuation) {
			continue
		}
		a.Words = appendNew(a.Words, t.Word)
		if t.Is(analysis.Content) {
			a.Content.Add(t.Word)
		}
		if t.Signal > 0 {
			a.Signals = appendNew(a.Signals, t.Word)
		}
		a.Positions = append(a.Positions, i)
		if len(a.Positions) == MaxWords {
			break
		}
	}
	a.RootAt = doc.RootOf(span)
	a.Root = &doc.Tokens[a.RootAt]
	a.Subject = doc.At(int(a.Root.Subject))
}

func appendNew(keys []analysis.Key, key analysis.Key) []analysis.Key {
	if slices.Contains(keys, key) {
		return keys
	}
	return append(keys, key)
}

// Distinct returns the distinct keys of the argument's words, in a.Keys. A zero key is left out.
func (a *Argument) Distinct(keyOf func(position int) analysis.Key) []analysis.Key {
	a.Keys = a.Keys[:0]
	for _, i := range a.Positions {
		if key := keyOf(i); key != 0 {
			a.Keys = appendNew(a.Keys, key)
		}
	}
	return a.Keys
}

// Word returns the argument's nth word, or its nth from the end if n is negative.
func (a *Argument) Word(doc *analysis.Doc, n int) *analysis.Token {
	if n < 0 {
		n += len(a.Positions)
	}
	if n < 0 || n >= len(a.Positions) {
		return doc.At(analysis.None)
	}
	return &doc.Tokens[a.Positions[n]]
}

// Sides returns both arguments.
func (p *Pair) Sides() [2]*Argument { return [2]*Argument{&p.First, &p.Second} }

// Subjects tells whether each argument has a subject, and whether it is the same.
func (p *Pair) Subjects() analysis.Key {
	a, b := p.First.Subject, p.Second.Subject
	missing := linear.Flag(a.Word == 0) | linear.Flag(b.Word == 0)<<1
	return missing | linear.Flag(a.Word == b.Word)<<2 | linear.Flag(b.Is(analysis.Pronoun))<<3
}
