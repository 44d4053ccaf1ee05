// Package analysis prepares a document for the discourse stages: words, tags
// and labels become integers, and the facts about the tree that features ask
// for are worked out once.
//
// Nothing here depends on the dependency scheme beyond a few labels that all
// schemes share, and a sentence without a tree is a row of roots.
package analysis

import (
	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/lexical"
)

// Key is the hash of a word, tag or label. The zero Key stands for none.
type Key = linear.Key

// None is the position of a token that does not exist.
const None = -1

// Token is a token as the features see it. Positions index Doc.Tokens.
type Token struct {
	Word    Key // lower-cased
	Cluster Key // path of Word, or 0
	Tag     Key
	Class   Key // first two letters of the tag
	Label   Key
	Marker  Key // the word that introduces this token's phrase: "because", "to", "and"
	Form    Key // of a clause: its tense, modality and voice

	Head, FirstChild, NextSibling int32
	Left, Right                   int32 // first and last word of the subtree, without punctuation
	Subject                       int32
	Depth                         int32
	Sentence                      int32

	Boundary float32 // probability that an argument's edge lies before this word
	Signal   float32 // probability that this word is in a connective
	Traits
}

// Sentence is a sentence with a summary of its content.
type Sentence struct {
	data.Sentence
	Words   data.Range // without the punctuation at either end
	Root    int
	Ending  Key // the first punctuation mark after the last word
	Content WordSet
	Place   int // sentences before it in its paragraph
	style   int
}

// Doc is a run of sentences of a document, numbered from 0. It keeps caches, so
// it belongs to one goroutine at a time.
type Doc struct {
	Source    *data.Document
	Offset    int // of Tokens[0] in Source
	Tokens    []Token
	Sentences []Sentence
	Words     *lexical.Words

	// What the stages have found so far, beside the marks on the tokens.
	Own   data.Range // the tokens whose sites count; the rest are context
	Sites []Site     // waiting for their arguments
	Links []Link

	styles  []Style // of each window that the sentences reach into
	stems   []Key
	topics  [][]float32 // for each sentence; empty until it is needed
	nothing Token
}

// Whole analyses all of a document.
func Whole(source *data.Document, words *lexical.Words) *Doc {
	d := new(Doc)
	d.Reset(source, data.Range{End: len(source.Sentences)}, words)
	return d
}

// Reset analyses some sentences of a document, in the space that d already has.
func (d *Doc) Reset(source *data.Document, sentences data.Range, words *lexical.Words) {
	*d = Doc{
		Source: source, Words: words,
		Tokens: d.Tokens[:0], Sentences: d.Sentences[:0], Links: d.Links[:0], styles: d.styles[:0], topics: d.topics,
	}
	for i := range d.topics {
		d.topics[i] = d.topics[i][:0]
	}
	d.nothing = Token{Head: None, FirstChild: None, NextSibling: None, Subject: None}
	for i, s := range source.Sentences[sentences.Start:sentences.End] {
		if i == 0 {
			d.Offset = s.Start
		}
		tokens := source.TokensOf(s)
		s.Range = data.Range{Start: s.Start - d.Offset, End: s.End - d.Offset}
		for j := range tokens {
			d.Tokens = append(d.Tokens, d.newToken(&tokens[j], s.Range, i))
		}
		d.Sentences = append(d.Sentences, d.summarize(s, d.linkTree(s.Range)))
	}
	d.Own = data.Range{End: len(d.Tokens)}
	d.measureStyles(sentences)
}

func (d *Doc) newToken(source *data.Token, sentence data.Range, number int) Token {
	t := d.nothing
	word := lexical.LowerKeyOf(source.Word)
	cluster, _ := d.Words.Cluster(word)
	t.Word, t.Cluster, t.Sentence = Key(word), Key(cluster), int32(number)
	t.Tag, t.Label = linear.Name(source.Tag), linear.Name(source.Label)
	t.Class = linear.Name(source.Tag[:min(2, len(source.Tag))])
	t.Traits = traitsOf(source, t.Word)
	if source.Head > 0 && source.Head <= sentence.Len() {
		t.Head = int32(sentence.Start + source.Head - 1)
	}
	return t
}

func (d *Doc) summarize(source data.Sentence, root int) Sentence {
	s := Sentence{Sentence: source, Words: d.Trim(source.Range), Root: root}
	if s.Words.End < s.End {
		s.Ending = d.Tokens[s.Words.End].Word
	}
	if n := len(d.Sentences); n > 0 && !s.NewParagraph {
		s.Place = d.Sentences[n-1].Place + 1
	}
	for i := s.Start; i < s.End; i++ {
		if t := &d.Tokens[i]; t.Is(Content) {
			s.Content.Add(t.Word)
		}
	}
	return s
}

// At returns a token, or an empty one for a position outside the document.
func (d *Doc) At(i int) *Token {
	if uint(i) < uint(len(d.Tokens)) {
		return &d.Tokens[i]
	}
	return &d.nothing
}

// Beside returns the token so many places from i, or an empty one past the ends of i's sentence.
func (d *Doc) Beside(i, distance int) *Token {
	if t := d.At(i + distance); t.Sentence == d.At(i).Sentence {
		return t
	}
	return &d.nothing
}

// HeadOf returns a token's head, or an empty token.
func (d *Doc) HeadOf(t *Token) *Token { return d.At(int(t.Head)) }

// SentenceOf returns the sentence that holds a token.
func (d *Doc) SentenceOf(i int) *Sentence { return &d.Sentences[d.Tokens[i].Sentence] }

// Written returns a token as the text has it.
func (d *Doc) Written(i int) string { return d.Source.Tokens[d.Offset+i].Word }

// Trim removes punctuation from both ends of a range.
func (d *Doc) Trim(r data.Range) data.Range { return r.TrimFunc(d.isPunctuation) }

func (d *Doc) isPunctuation(i int) bool { return d.Tokens[i].Is(Punctuation) }

// WordBefore returns the last word before i in its sentence, or None.
func (d *Doc) WordBefore(i int) int {
	for j := i - 1; j >= d.SentenceOf(i).Start; j-- {
		if !d.Tokens[j].Is(Punctuation) {
			return j
		}
	}
	return None
}

// WordAfter returns the first word after i in its sentence, or None.
func (d *Doc) WordAfter(i int) int {
	for j := i + 1; j < d.SentenceOf(i).End; j++ {
		if !d.Tokens[j].Is(Punctuation) {
			return j
		}
	}
	return None
}

// Stem returns the key of a token's stem. Stemming is slow, so it waits until asked for.
func (d *Doc) Stem(i int) Key {
	if d.stems == nil {
		d.stems = make([]Key, len(d.Tokens))
	}
	if d.stems[i] == 0 {
		d.stems[i] = Key(lexical.KeyOf(lexical.Stem(d.Written(i))))
	}
	return d.stems[i]
}
