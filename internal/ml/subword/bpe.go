package subword

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hence/hence/internal/blob"
)

// bpe is byte-level byte-pair encoding: each word begins as its bytes, and neighbours merge in order of rank.
type bpe struct {
	prefixSpace bool      // whether every text is read as if it began with a space
	byteIDs     []int32   // for each of the 256 bytes
	merges      pairTable // from the ids of two neighbours to the rank of their merge and the id that it gives
}

func newBPE(vocabulary map[string]int32, merges []merge, prefixSpace bool) (*bpe, error) {
	b := &bpe{prefixSpace: prefixSpace, merges: newPairTable(len(merges))}
	for value, spelling := range byteSpellings() {
		id, found := vocabulary[string(spelling)]
		if !found {
			return nil, fmt.Errorf("the vocabulary has no piece for the byte 0x%02x", value)
		}
		b.byteIDs = append(b.byteIDs, id)
	}
	for rank, m := range merges {
		var ids [3]int32
		for i, piece := range [...]string{m.left, m.right, m.left + m.right} {
			id, found := vocabulary[piece]
			if !found {
				return nil, fmt.Errorf("merge %d needs the piece %q, which is not in the vocabulary", rank+1, piece)
			}
			ids[i] = id
		}
		b.merges.set(pair{ids[0], ids[1]}, entry{number: int32(rank), id: ids[2]})
	}
	return b, nil
}

// byteSpellings returns the character that stands for each byte in a vocabulary. A byte that is visible in Latin-1
// stands for itself, and the others take the characters from U+0100 on.
func byteSpellings() (spellings [256]rune) {
	spare := rune(0x100)
	for value := range rune(256) {
		if value > ' ' && value < 0x7f || value > 0xa0 && value != 0xad {
			spellings[value] = value
		} else {
			spellings[value] = spare
			spare++
		}
	}
	return spellings
}

func (b *bpe) write(w *blob.Writer) {
	putFlag(w, b.prefixSpace)
	blob.Put(w, b.byteIDs)
	blob.Put(w, b.merges)
}

func readBPE(r *blob.Reader, size int) *bpe {
	b := &bpe{prefixSpace: getFlag(r), byteIDs: blob.Get[int32](r), merges: readPairTable(r, 0, size)}
	r.Require(len(b.byteIDs) == 256)
	for _, id := range b.byteIDs {
		r.Require(isID(id, size))
	}
	return b
}

func (b *bpe) append(ids []int32, text string) []int32 {
	if b.prefixSpace && text != "" && text[0] != ' ' {
		text = " " + text
	}
	for text != "" {
		length := wordLength(text)
		ids = b.appendWord(ids, text[:length])
		text = text[length:]
	}
	return ids
}

var contractions = [...]string{"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"}

// wordLength returns the length of the first word of text, which is not empty. A word is a contraction, a run of one
// class of characters with the space before it, or a run of white space.
func wordLength(text string) int {
	if text[0] == '\'' {
		for _, contraction := range contractions {
			if strings.HasPrefix(text, contraction) {
				return len(contraction)
			}
		}
	}
	body := text
	if len(text) > 1 {
		body = strings.TrimPrefix(text, " ")
	}
	first, _ := utf8.DecodeRuneInString(body)
	class := traitsOf(first).class()
	rest := strings.TrimLeftFunc(body, func(r rune) bool { return traitsOf(r).class() == class })
	length := len(text) - len(rest)
	if class == space && rest != "" {
		// The last of several spaces is left for what follows.
		if _, last := utf8.DecodeLastRuneInString(text[:length]); last < length {
			return length - last
		}
	}
	return length
}

// symbol is a piece of a word that is being merged. It lies at the position of its first byte.
type symbol struct{ id, previous, next int32 }

// shortWord is the length in bytes up to which a word needs no memory from the heap.
const shortWord = 64

func (b *bpe) appendWord(ids []int32, word string) []int32 {
	symbols := slices.Grow(make([]symbol, 0, shortWord), len(word))
	for at := range int32(len(word)) {
		symbols = append(symbols, symbol{id: b.byteIDs[word[at]], previous: at - 1, next: at + 1})
	}
	symbols[len(word)-1].next = none

	// A merge takes one candidate and offers at most two.
	queue := slices.Grow(make(mergeQueue, 0, 2*shortWord), len(word))
	for at := range int32(len(word)) {
		queue = b.offer(queue, symbols, at)
	}
	for len(queue) > 0 {
		var best candidate
		best, queue = queue.pop()
		at := best.position()
		merged, found := b.mergeAt(symbols, at)
		if !found || merged.number != best.rank() {
			continue // one of the two has merged with another since
		}
		left := &symbols[at]
		right := &symbols[left.next]
		left.id, left.next = merged.id, right.next
		right.next = none
		if left.next != none {
			symbols[left.next].previous = at
		}
		queue = b.offer(queue, symbols, left.previous)
		queue = b.offer(queue, symbols, at)
	}

	for at := int32(0); at != none; at = symbols[at].next {
		ids = append(ids, symbols[at].id)
	}
	return ids
}

// mergeAt looks up the merge of a symbol with the next.
func (b *bpe) mergeAt(symbols []symbol, at int32) (merged entry, found bool) {
	if at == none || symbols[at].next == none {
		return entry{}, false
	}
	return b.merges.get(pair{symbols[at].id, symbols[symbols[at].next].id})
}

// offer queues the merge of a symbol with the next, if they have one.
func (b *bpe) offer(queue mergeQueue, symbols []symbol, at int32) mergeQueue {
	if merged, found := b.mergeAt(symbols, at); found {
		return queue.push(newCandidate(merged.number, at))
	}
	return queue
}
