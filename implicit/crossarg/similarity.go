package crossarg

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/lexical"
)

// MaxBigrams is the most bigrams of an argument that are read, from its start.
const MaxBigrams = 64

// Bigram is two neighbouring words of an argument.
type Bigram struct {
	Key uint64 // the same for any letter case
	At  int    // of the first word
}

func isWord(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// Bigrams returns the argument's distinct bigrams. None spans a punctuation mark.
func (a Argument) Bigrams() []Bigram {
	bigrams := make([]Bigram, 0, min(len(a), MaxBigrams))
	var previous lexical.Key
	for i := 0; i < len(a) && len(bigrams) < MaxBigrams; i++ {
		var word lexical.Key
		if isWord(a[i].Word) {
			word = lexical.LowerKeyOf(a[i].Word)
		}
		if key := linear.Mix(uint64(previous), uint64(word)); previous != 0 && word != 0 && !hasBigram(bigrams, key) {
			bigrams = append(bigrams, Bigram{key, i - 1})
		}
		previous = word
	}
	return bigrams
}

func hasBigram(bigrams []Bigram, key uint64) bool {
	return slices.ContainsFunc(bigrams, func(b Bigram) bool { return b.Key == key })
}

// cosine is that of two sets, from their sizes and how much they share.
func cosine(shared, a, b int) float64 {
	if shared == 0 {
		return 0
	}
	return float64(shared) / math.Sqrt(float64(max(a*b, 1)))
}

// balance is equation 1: the mean similarity of the two sides, less if they differ.
func balance(pre, pos float64) float64 { return (pre + pos) / (2 * math.Exp(math.Abs(pre-pos))) }

// profile is the bigrams of both arguments.
type profile [2][]Bigram

func (p *Pair) profile() profile { return profile{p.Arg1.Bigrams(), p.Arg2.Bigrams()} }

func (p profile) similarity(other profile) float64 {
	var sides [2]float64
	for side, bigrams := range p {
		shared := 0
		for _, b := range bigrams {
			shared += int(linear.Flag(hasBigram(other[side], b.Key)))
		}
		sides[side] = cosine(shared, len(bigrams), len(other[side]))
	}
	return balance(sides[0], sides[1])
}

// Similarity is equation 1 of the paper over the arguments' sets of bigrams, from 0 to 1.
func Similarity(a, b *Pair) float64 { return a.profile().similarity(b.profile()) }

// topics is the sum of the word vectors of each argument.
type topics [2][]float32

func (p *Pair) topics(vectors *lexical.Vectors) (t topics) {
	for side, argument := range [2]Argument{p.Arg1, p.Arg2} {
		t[side] = make([]float32, vectors.Dimensions())
		for i := range argument {
			if values, scale := vectors.Vector(lexical.LowerKeyOf(argument[i].Word)); values != nil {
				kernel.AxpyInt8(t[side], values, scale)
			}
		}
	}
	return t
}

// similarity is equation 1 over the cosines of the vectors.
func (t topics) similarity(other topics) float64 {
	var sides [2]float64
	for side, a := range t {
		if b := other[side]; kernel.Dot(a, b) > 0 {
			sides[side] = float64(kernel.Dot(a, b)) / math.Sqrt(float64(kernel.Dot(a, a))*float64(kernel.Dot(b, b)))
		}
	}
	return balance(sides[0], sides[1])
}
