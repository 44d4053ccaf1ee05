package lexical

import (
	"github.com/hence/hence/internal/hashtable"
	"github.com/hence/hence/internal/ml/kernel"
)

// MaxDimensions is the most numbers in a vector.
const MaxDimensions = 8192

// Vectors maps words to vectors, held as one byte a number. The zero value is empty.
type Vectors struct {
	rowOf      hashtable.Table
	dimensions int
	scales     []float32
	values     []int8
}

// Vector returns a word's vector, whose numbers are values[i]*scale, or nil.
// The caller must not write to it. The built-in vectors are of lower-cased words.
func (v *Vectors) Vector(key Key) (values []int8, scale float32) {
	row, ok := v.rowOf.Find(uint64(key), len(v.scales))
	if !ok {
		return nil, 0
	}
	start, end := row*v.dimensions, (row+1)*v.dimensions
	return v.values[start:end:end], v.scales[row]
}

// Dimensions returns the length of each vector, or 0 if there are none.
func (v *Vectors) Dimensions() int { return v.dimensions }

// VectorWords returns the number of words that have a vector.
func (v *Vectors) VectorWords() int { return v.rowOf.Len() }

// VectorBuilder collects up to MaxWords vectors. The zero value is ready to use.
type VectorBuilder struct {
	keys    []Key
	vectors Vectors
}

// Add quantises a vector of finite numbers, which must be as long as the first.
// Of words with one normal form, the first counts.
func (b *VectorBuilder) Add(word string, vector []float32) {
	v := &b.vectors
	scale := kernel.Int8Scale(vector)
	v.dimensions, v.scales, v.values = len(vector), append(v.scales, scale), kernel.AppendInt8(v.values, vector, scale)
	b.keys = append(b.keys, KeyOf(word))
}

// Vectors returns what was added.
func (b *VectorBuilder) Vectors() Vectors {
	v := b.vectors
	v.rowOf = hashtable.New(len(b.keys))
	for row, key := range b.keys {
		v.rowOf.Add(uint64(key), row)
	}
	return v
}
