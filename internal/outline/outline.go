// Package outline gives quick answers about a parsed document: its words as
// keys, and its trees in the positions of the whole document. Unlike package
// analysis it needs no model. It copes with absent trees and with cycles.
package outline

import (
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/lexical"
)

// None is the head of a root.
const None = -1

// Doc is a document with a node for each token.
type Doc struct {
	*data.Document
	nodes []node
}

type node struct {
	word                        lexical.Key
	head, left, right, sentence int32
	punctuation                 bool
}

// Of outlines a document that passes CheckSentences.
func Of(doc *data.Document) *Doc {
	d := &Doc{doc, make([]node, len(doc.Tokens))}
	for number, s := range doc.Sentences {
		for i := s.Start; i < s.End; i++ {
			t := &doc.Tokens[i]
			head := s.Start + t.Head - 1
			if !s.Contains(head) || head == i {
				head = None
			}
			d.nodes[i] = node{lexical.LowerKeyOf(t.Word), int32(head), int32(i), int32(i), int32(number), doc.IsPunctuation(i)}
		}
		d.spread(s.Range)
	}
	return d
}

// spread widens each node to its descendants. A climb ends where an earlier one has passed.
func (d *Doc) spread(sentence data.Range) {
	for i := int32(sentence.Start); i < int32(sentence.End); i++ {
		for h := d.nodes[i].head; h != None && d.nodes[h].left > d.nodes[i].left; h = d.nodes[h].head {
			d.nodes[h].left = d.nodes[i].left
		}
	}
	for i := int32(sentence.End - 1); i >= int32(sentence.Start); i-- {
		for h := d.nodes[i].head; h != None && d.nodes[h].right < d.nodes[i].right; h = d.nodes[h].head {
			d.nodes[h].right = d.nodes[i].right
		}
	}
}

// Word returns the key of a token's word in lower case.
func (d *Doc) Word(i int) lexical.Key { return d.nodes[i].word }

// Head returns the position of a token's head, or None.
func (d *Doc) Head(i int) int { return int(d.nodes[i].head) }

// Label returns a token's dependency label without its subtype.
func (d *Doc) Label(i int) string {
	label, _, _ := strings.Cut(d.Tokens[i].Label, ":")
	return label
}

// Subtree returns the tokens from a token's first descendant to its last.
func (d *Doc) Subtree(i int) data.Range {
	return data.Range{Start: int(d.nodes[i].left), End: int(d.nodes[i].right) + 1}
}

// Child returns the first dependent of a token that has one of the labels, or None.
func (d *Doc) Child(i int, labels ...string) int {
	for j, tree := d.Subtree(i).Start, d.Subtree(i); j < tree.End; j++ {
		if d.Head(j) != i {
			continue
		}
		for _, label := range labels {
			if d.Label(j) == label {
				return j
			}
		}
	}
	return None
}

// Subject returns the subject of a clause's head, or None.
func (d *Doc) Subject(i int) int { return d.Child(i, "nsubj", "nsubjpass", "csubj", "expl") }

// Number returns the index of a token's sentence.
func (d *Doc) Number(i int) int { return int(d.nodes[i].sentence) }

// Sentence returns the tokens of a token's sentence.
func (d *Doc) Sentence(i int) data.Range { return d.Sentences[d.nodes[i].sentence].Range }

// IsMark reports whether a token is punctuation.
func (d *Doc) IsMark(i int) bool { return d.nodes[i].punctuation }

// Trim returns a range without the punctuation at its ends.
func (d *Doc) Trim(r data.Range) data.Range { return r.TrimFunc(d.IsMark) }

// IsVerb reports whether a token is any form of a verb.
func (d *Doc) IsVerb(i int) bool {
	return strings.HasPrefix(d.Tokens[i].Tag, "VB") || d.Tokens[i].Tag == "MD"
}

// IsFinite reports whether a token is a verb with tense, or a modal.
func (d *Doc) IsFinite(i int) bool {
	tag := d.Tokens[i].Tag
	return tag == "VBD" || tag == "VBP" || tag == "VBZ" || tag == "MD"
}

// Find returns the first position of a range that passes a test, or None.
func Find(r data.Range, test func(int) bool) int {
	for i := r.Start; i < r.End; i++ {
		if test(i) {
			return i
		}
	}
	return None
}

// Any reports whether a position of a range passes a test.
func Any(r data.Range, test func(int) bool) bool { return Find(r, test) != None }

// Between returns the range from start up to end.
func Between(start, end int) data.Range { return data.Range{Start: start, End: end} }

// Words is a set of words, whatever their letter case.
type Words map[lexical.Key]bool

// WordsOf returns the set of the words in a list, which spaces separate.
func WordsOf(list string) Words {
	words := Words{}
	for word := range strings.FieldsSeq(list) {
		words[lexical.LowerKeyOf(word)] = true
	}
	return words
}

// Is reports whether a token is one of some words.
func (d *Doc) Is(i int, words Words) bool { return words[d.nodes[i].word] }
