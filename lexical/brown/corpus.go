package brown

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/lexical"
	"github.com/hence/hence/token"
)

// Corpus counts words and pairs of neighbours. The zero value is empty.
type Corpus struct {
	ids     map[string]uint32 // from 1; 0 is the edge of a paragraph
	bigrams map[uint64]uint32 // the first word's ID above the second's
	length  int               // words and edges
}

// Add counts one paragraph or sentence. Words are folded, and keep their case.
func (c *Corpus) Add(words []string) {
	if c.ids == nil {
		c.ids, c.bigrams = map[string]uint32{}, map[uint64]uint32{}
	}
	var previous uint64
	for _, word := range words {
		word = lexical.Fold(word)
		id := c.ids[word]
		if id == 0 && word != "" {
			id = uint32(len(c.ids) + 1)
			c.ids[strings.Clone(word)] = id
		}
		c.bigrams[previous<<32|uint64(id)]++
		previous = uint64(id)
	}
	c.bigrams[previous<<32]++
	c.length += len(words) + 1
}

// AddDocument counts the sentences that a document comes with, or else its paragraphs.
func (c *Corpus) AddDocument(doc *data.Document) {
	if len(doc.Sentences) == 0 {
		for words := range token.Words(doc) {
			c.Add(words)
		}
	}
	for _, sentence := range doc.Sentences {
		var words []string
		for _, t := range doc.TokensOf(sentence) {
			words = append(words, t.Word)
		}
		c.Add(words)
	}
}

// A neighbour lies on one of two sides.
const (
	following = iota
	preceding
	sides
)

// tally is how often a word, or a class, is seen.
type tally struct{ id, count uint32 }

// graph is the corpus with its words numbered from the commonest. Two more
// numbers follow theirs: one for all rare words, one for the edge of a paragraph.
type graph struct {
	words      []string
	counts     []uint32
	neighbours [][sides][]tally
}

const fixedClasses = 2 // rare words, and edges

func (c *Corpus) graph(minCount int) (*graph, error) {
	if c.length > math.MaxUint32 {
		return nil, errors.New("the text has more than 4 billion tokens: cluster a part of it")
	}
	counts := make([]uint32, len(c.ids)+1)
	for pair, count := range c.bigrams {
		counts[pair>>32] += count
	}
	var common []string
	for word, id := range c.ids {
		if int(counts[id]) >= minCount {
			common = append(common, word)
		}
	}
	if len(common) < 2 {
		return nil, fmt.Errorf("fewer than two words occur %d times or more: give more text, or lower the minimum count",
			minCount)
	}
	slices.SortFunc(common, func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[c.ids[b]], counts[c.ids[a]]), cmp.Compare(a, b))
	})
	rare := uint32(len(common))
	number := slices.Repeat([]uint32{rare}, len(counts))
	number[0] = rare + 1
	for i, word := range common {
		number[c.ids[word]] = uint32(i)
	}
	g := &graph{common, make([]uint32, rare+fixedClasses), make([][sides][]tally, rare+fixedClasses)}
	for _, pair := range slices.Sorted(maps.Keys(c.bigrams)) {
		first, second, count := number[pair>>32], number[uint32(pair)], c.bigrams[pair]
		g.counts[first] += count
		g.neighbours[first][following] = append(g.neighbours[first][following], tally{second, count})
		g.neighbours[second][preceding] = append(g.neighbours[second][preceding], tally{first, count})
	}
	return g, nil
}
