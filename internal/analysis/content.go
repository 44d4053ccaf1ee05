package analysis

import (
	"math"
	"math/bits"

	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/lexical"
)

// WordSet is a small, inexact set of words: a rare few share a bit.
type WordSet [16]uint64

// Add puts a word in the set.
func (s *WordSet) Add(word Key) { s[word>>6%Key(len(s))] |= 1 << (word % 64) }

// Contains reports whether a word is in the set.
func (s *WordSet) Contains(word Key) bool { return s[word>>6%Key(len(s))]&(1<<(word%64)) != 0 }

// Shared returns the number of words in both sets.
func (s *WordSet) Shared(other *WordSet) int {
	n := 0
	for i := range s {
		n += bits.OnesCount64(s[i] & other[i])
	}
	return n
}

// AddVector adds a word's vector to sum, and reports whether it has one.
func (d *Doc) AddVector(sum []float32, word Key) bool {
	values, scale := d.Words.Vector(lexical.Key(word))
	if values != nil {
		kernel.AxpyInt8(sum, values, scale)
	}
	return values != nil
}

// Similarity returns the cosine between the content words of two sentences.
func (d *Doc) Similarity(a, b int) float32 { return kernel.Dot(d.topic(a), d.topic(b)) }

func (d *Doc) topic(sentence int) []float32 {
	for len(d.topics) <= sentence {
		d.topics = append(d.topics, nil)
	}
	if len(d.topics[sentence]) == 0 {
		const block = 16 // the dot product is fastest without a remainder
		dimensions := d.Words.Dimensions()
		sum := append(d.topics[sentence], make([]float32, (dimensions+block-1)/block*block)...)
		for i := d.Sentences[sentence].Start; i < d.Sentences[sentence].End; i++ {
			if d.Tokens[i].Is(Content) {
				d.AddVector(sum[:dimensions], d.Tokens[i].Word)
			}
		}
		Rescale(sum, 1)
		d.topics[sentence] = sum
	}
	return d.topics[sentence]
}

// Rescale gives a vector a length, unless it is all zeros.
func Rescale(v []float32, length float32) {
	if size := kernel.Dot(v, v); size > 0 {
		kernel.Axpy(v, v, length/float32(math.Sqrt(float64(size)))-1)
	}
}
