package syntax

import (
	"fmt"
	"slices"

	"github.com/hence/hence/data"
)

// corpus is the training data, with its forms, tags and labels numbered.
type corpus struct {
	forms        numbering[form]
	tags, labels numbering[string]
	counts       []int // of each form
	sentences    []sentence
}

type numbering[T comparable] struct {
	items   []T
	numbers map[T]int
}

func (n *numbering[T]) number(item T) int {
	number, ok := n.numbers[item]
	if !ok {
		if n.numbers == nil {
			n.numbers = map[T]int{}
		}
		number, n.numbers[item], n.items = len(n.items), len(n.items), append(n.items, item)
	}
	return number
}

// word is a token to learn from. The root is its own head, and has no label.
type word struct {
	form, tag, label, head int
	ending                 int // what a splitter should say after it
}

// sentence comes as it was written, and as other sources would give it.
type sentence struct {
	written      []word
	joined       []word // hyphenated words are one token, as in the Wall Street Journal
	spaced       []word // nothing is known of the spacing
	newParagraph bool
}

// parsable reports whether the parser learns from a sentence; the splitter learns from all.
func (s sentence) parsable() bool { return len(s.written) <= MaxSentence }

func newCorpus(docs []*data.Document) (*corpus, error) {
	c := &corpus{}
	for _, doc := range docs {
		if doc.Masked() {
			return nil, fmt.Errorf("document %q has underscores for words: restore its text or leave it out", doc.ID)
		}
		if len(doc.Tokens) > 0 && doc.Scheme != data.UD {
			return nil, fmt.Errorf("document %q has no Universal Dependencies: train the syntax model on a UD treebank", doc.ID)
		}
		for n, s := range doc.Sentences {
			tokens := doc.TokensOf(s)
			for i, t := range tokens {
				if t.Tag == "" || t.Label == "" || t.Head < 0 || t.Head > len(tokens) || t.Head == i+1 {
					return nil, fmt.Errorf("document %q, sentence %d: %.40q lacks a tag or a head: fill in XPOS, HEAD and DEPREL", doc.ID, n+1, t.Word)
				}
			}
			c.add(tokens, s.NewParagraph || n == 0)
		}
	}
	if len(c.labels.items) == 0 || !slices.ContainsFunc(c.sentences, sentence.parsable) {
		return nil, fmt.Errorf("no sentence of two words or more, up to %d, to train the syntax model on", MaxSentence)
	}
	c.counts = make([]int, len(c.forms.items))
	for _, s := range c.sentences {
		for _, w := range s.written {
			c.counts[w.form]++
		}
	}
	return c, nil
}

func (c *corpus) add(tokens []data.Token, newParagraph bool) {
	s := sentence{written: c.words(tokens), joined: c.words(joinHyphenated(tokens)), newParagraph: newParagraph}
	s.spaced = slices.Clone(s.written)
	for i, t := range tokens {
		s.spaced[i].form = c.forms.number(form{word: t.Word})
	}
	c.sentences = append(c.sentences, s)
}

func (c *corpus) words(tokens []data.Token) []word {
	words := make([]word, len(tokens))
	for i, t := range tokens {
		words[i] = word{form: c.forms.number(formAt(tokens, i)), tag: c.tags.number(t.Tag), head: i}
		if t.Head != 0 {
			words[i].head, words[i].label = t.Head-1, c.labels.number(t.Label)
		}
		if i == len(tokens)-1 {
			words[i].ending = endsSentence
		}
	}
	return words
}

// joinHyphenated makes one token of each hyphenated word that is a unit of the tree.
func joinHyphenated(tokens []data.Token) []data.Token {
	var joined []data.Token
	moved := make([]int, len(tokens)+1) // from old heads to new
	for start := 0; start < len(tokens); {
		end := start + 1
		for end+1 < len(tokens) && tokens[end].Tag == "HYPH" && formAt(tokens, end).spacing == touchesPrevious|touchesNext {
			end += 2
		}
		t, ok := merge(tokens, start, end)
		if !ok {
			t, end = tokens[start], start+1
		}
		joined = append(joined, t)
		for ; start < end; start++ {
			moved[start+1] = len(joined)
		}
	}
	for i := range joined {
		joined[i].Head = moved[joined[i].Head]
	}
	return joined
}

// merge joins a run of tokens, if they have one head outside it.
func merge(tokens []data.Token, start, end int) (merged data.Token, ok bool) {
	text := ""
	for _, t := range tokens[start:end] {
		text += t.Word
		if t.Head <= start || t.Head > end {
			if ok && t.Head != merged.Head {
				return merged, false
			}
			merged, ok = t, true
		}
	}
	merged.Word, merged.Start, merged.End = text, tokens[start].Start, tokens[end-1].End
	if end-start > 1 && merged.Label == "amod" {
		merged.Tag = "JJ"
	}
	return merged, ok
}
