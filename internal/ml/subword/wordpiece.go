package subword

import (
	"maps"
	"slices"
	"strings"

	"github.com/hence/hence/internal/blob"
)

// wordPiece is BERT's tokeniser: it normalises the text, cuts it at spaces and punctuation, and covers each word
// from the left with the longest pieces that fit.
type wordPiece struct {
	normalizer
	longestWord int       // in characters; a longer word is unknown
	trie        pairTable // from a node and a character to the next node and the piece that ends there
}

// The trie has a root for the first piece of a word, and one for the pieces that continue it.
const (
	firstRoot = iota
	laterRoot
	roots
)

func newWordPiece(vocabulary map[string]int32, prefix string, longestWord int, n normalizer) *wordPiece {
	edges := map[pair]entry{}
	var keys []pair // in a fixed order, so that the stored form is always the same
	add := func(node int32, piece string, id int32) {
		characters := []rune(piece)
		for i, r := range characters {
			key := pair{node, r}
			edge, found := edges[key]
			if !found {
				edge = entry{number: int32(roots + len(keys)), id: none}
				keys = append(keys, key)
			}
			if i == len(characters)-1 {
				edge.id = id
			}
			edges[key] = edge
			node = edge.number
		}
	}
	for _, piece := range slices.Sorted(maps.Keys(vocabulary)) {
		add(firstRoot, piece, vocabulary[piece])
		if rest, continues := strings.CutPrefix(piece, prefix); continues {
			add(laterRoot, rest, vocabulary[piece])
		}
	}
	trie := newPairTable(len(keys))
	for _, key := range keys {
		trie.set(key, edges[key])
	}
	return &wordPiece{normalizer: n, longestWord: longestWord, trie: trie}
}

func (p *wordPiece) write(w *blob.Writer) {
	for _, option := range p.options() {
		putFlag(w, *option)
	}
	w.Int(p.longestWord)
	blob.Put(w, p.trie)
}

func readWordPiece(r *blob.Reader, size int) *wordPiece {
	p := &wordPiece{}
	for _, option := range p.options() {
		*option = getFlag(r)
	}
	p.longestWord = r.Int()
	p.trie = readPairTable(r, none, size)
	return p
}

func (p *wordPiece) append(ids []int32, text string, unknown int32) []int32 {
	characters := p.normalize(make([]rune, 0, 2*shortWord), text)
	start := 0
	for i, r := range characters {
		traits := traitsOf(r)
		if traits.class() != space && !traits.has(punctuation) {
			continue
		}
		ids = p.appendWord(ids, characters[start:i], unknown)
		if traits.has(punctuation) {
			ids = p.appendWord(ids, characters[i:i+1], unknown)
		}
		start = i + 1
	}
	return p.appendWord(ids, characters[start:], unknown)
}

// appendWord adds the pieces of a word, or unknown alone if they do not cover it.
func (p *wordPiece) appendWord(ids []int32, word []rune, unknown int32) []int32 {
	if len(word) > p.longestWord {
		return append(ids, unknown)
	}
	before := len(ids)
	for root := int32(firstRoot); len(word) > 0; root = laterRoot {
		id, length := p.longestPiece(root, word)
		if length == 0 {
			return append(ids[:before], unknown)
		}
		ids = append(ids, id)
		word = word[length:]
	}
	return ids
}

func (p *wordPiece) longestPiece(node int32, word []rune) (id int32, length int) {
	for i, r := range word {
		edge, found := p.trie.get(pair{node, r})
		if !found {
			break
		}
		if edge.id != none {
			id, length = edge.id, i+1
		}
		node = edge.number
	}
	return id, length
}
