package parser

import (
	"slices"
	"strings"

	"github.com/hence/hence/data"
)

func isBlank(t data.Token) bool { return strings.TrimSpace(t.Word) == "" }

// blanks takes the tokens of white space that spaCy makes out of a document, as
// no model learned from any, and puts them back so that the user's indices hold.
type blanks struct {
	given  data.Document
	kept   []int // for each token that is left, its given index
	before []int // for each given token and the end, how many of those before it are left
}

// hideBlanks returns the function that undoes it. The document's sentences must have been checked.
func hideBlanks(doc *data.Document) (restore func()) {
	if !slices.ContainsFunc(doc.Tokens, isBlank) || doc.CheckRelations() != nil {
		return func() {}
	}
	b := &blanks{given: *doc}
	doc.Tokens, doc.Sentences, doc.Relations = nil, nil, slices.Clone(doc.Relations)
	for i, t := range b.given.Tokens {
		b.before = append(b.before, len(b.kept))
		if !isBlank(t) {
			b.kept, doc.Tokens = append(b.kept, i), append(doc.Tokens, t)
		}
	}
	b.before = append(b.before, len(b.kept))
	for _, s := range b.given.Sentences {
		b.addSentence(doc, s)
	}
	for i := range doc.Relations {
		for _, part := range doc.Relations[i].Parts() {
			part.Tokens = mapSpan(part.Tokens, b.hidden)
		}
	}
	if len(doc.Tokens) == 0 {
		doc.Text = "" // or it would be split anew
	}
	return func() { b.restore(doc) }
}

func (b *blanks) hidden(r data.Range) data.Range {
	return data.Range{Start: b.before[r.Start], End: b.before[r.End]}
}

func (b *blanks) shown(r data.Range) data.Range {
	return data.Range{Start: b.kept[r.Start], End: b.kept[r.End-1] + 1}
}

func mapSpan(span data.Span, move func(data.Range) data.Range) (moved data.Span) {
	for _, r := range span {
		moved = moved.Append(move(r))
	}
	return moved
}

func (b *blanks) addSentence(doc *data.Document, given data.Sentence) {
	s := given
	s.Range = b.hidden(given.Range)
	if s.Len() == 0 {
		return
	}
	s.NewParagraph = b.opensParagraph(s.Start)
	words := b.given.TokensOf(given)
	for i := s.Start; i < s.End; i++ {
		head := doc.Tokens[i].Head
		for climbed := 0; head > 0 && head <= len(words) && isBlank(words[head-1]) && climbed < len(words); climbed++ {
			head = words[head-1].Head
		}
		doc.Tokens[i].Head = 0
		if head > 0 && head <= len(words) && !isBlank(words[head-1]) {
			doc.Tokens[i].Head = b.before[given.Start+head-1] - s.Start + 1
		}
	}
	doc.Sentences = append(doc.Sentences, s)
}

// opensParagraph looks at the blanks before a kept token, and at the given sentences that begin among them.
func (b *blanks) opensParagraph(token int) bool {
	if token == 0 {
		return true
	}
	breaks := 0
	for i := b.kept[token-1] + 1; i <= b.kept[token]; i++ {
		breaks += strings.Count(b.given.Tokens[i].Word, "\n")
		if s := b.given.Sentences[b.given.SentenceAt(i)]; s.Start == i && s.NewParagraph {
			return true
		}
	}
	return breaks > 1
}

func (b *blanks) restore(doc *data.Document) {
	hidden := *doc
	doc.Text, doc.Tokens, doc.Sentences = b.given.Text, b.given.Tokens, b.given.Sentences
	if doc.Sentences == nil {
		doc.Sentences = b.foundSentences(hidden.Sentences)
	}
	for _, s := range hidden.Sentences {
		start := doc.Sentences[doc.SentenceAt(b.kept[s.Start])].Start
		for i, t := range hidden.TokensOf(s) {
			if t.Head > 0 {
				t.Head = b.kept[s.Start+t.Head-1] - start + 1
			}
			doc.Tokens[b.kept[s.Start+i]] = t
		}
	}
	for i := range doc.Relations {
		for j, part := range doc.Relations[i].Parts() {
			if len(b.given.Relations) > 0 {
				part.Tokens = b.given.Relations[i].Parts()[j].Tokens
			} else {
				part.Tokens = mapSpan(part.Tokens, b.shown)
			}
		}
	}
	attachBlanks(doc)
}

// foundSentences widens each sentence over the blanks that follow it.
func (b *blanks) foundSentences(hidden []data.Sentence) []data.Sentence {
	sentences, end := slices.Clone(hidden), len(b.given.Tokens)
	for i := len(sentences) - 1; i >= 0; i-- {
		s := &sentences[i]
		s.Start, s.End = b.kept[s.Start], end
		if i == 0 {
			s.Start = 0
		}
		end = s.Start
	}
	return sentences
}

// attachBlanks hangs each blank on its sentence's root, as the tree around it may be new.
func attachBlanks(doc *data.Document) {
	for _, s := range doc.Sentences {
		tokens := doc.TokensOf(s)
		root := slices.IndexFunc(tokens, func(t data.Token) bool { return !isBlank(t) && t.Head == 0 && t.Label != "" })
		for i := range tokens {
			if root >= 0 && isBlank(tokens[i]) {
				tokens[i].Head, tokens[i].Label = root+1, "dep"
			}
		}
	}
}
