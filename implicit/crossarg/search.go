package crossarg

import (
	"context"
	"math/bits"
	"slices"
	"sync"
)

// match says which of a target's bigrams an example has, a bit for each.
type match struct {
	id        uint32
	pre, post uint64
}

// search is the scratch space of one call of Candidates. Between calls, the
// bitmaps are clear.
type search struct {
	inFirst, inBoth []uint64 // a bit for each example
	before          []uint32 // for each word of inBoth, the bits set in those before it
	matches         []match
	results         [MaxBigrams][MaxBigrams]int32 // of each query
}

var searches = sync.Pool{New: func() any { return new(search) }}

// Candidates implements Source. A query's results are the examples with both its
// bigrams, in the order of the index. All queries are answered in one pass.
func (x *Index) Candidates(_ context.Context, target *Pair, limits Limits) (Candidates, error) {
	s := searches.Get().(*search)
	defer searches.Put(s)
	var lists [2][][]uint64
	for side, bigrams := range target.profile() {
		for _, b := range bigrams {
			lists[side] = append(lists[side], x.postingsOf(postingKey(side, b)))
		}
	}
	s.intersect(lists, x.stored())
	if x.stride > 1 {
		s.matches = slices.DeleteFunc(s.matches, func(m match) bool { return int(m.id)%x.stride != 0 })
	}
	s.limit(limits)
	found := Candidates{make([]Candidate, len(s.matches)), x.cuesOf, x.pair}
	for i, m := range s.matches {
		pre := cosine(bits.OnesCount64(m.pre), len(lists[0]), int(x.sizes[2*m.id]))
		post := cosine(bits.OnesCount64(m.post), len(lists[1]), int(x.sizes[2*m.id+1]))
		found.List[i] = Candidate{int(m.id), balance(pre, post)}
	}
	return found, nil
}

func (x *Index) postingsOf(key uint64) []uint64 {
	start, _ := slices.BinarySearch(x.postings, key)
	rest := x.postings[start:]
	// Most lists are short, so the end is sought from near by.
	reach := 8
	for reach < len(rest) && rest[reach]-key < MaxPairs {
		reach *= 8
	}
	length, last := slices.BinarySearch(rest[:min(reach, len(rest))], key+MaxPairs-1)
	if last {
		length++
	}
	return rest[:length]
}

// intersect finds the examples that are in a list of each side. Bitmaps keep
// the work in the processor's cache.
func (s *search) intersect(lists [2][][]uint64, examples int) {
	words := examples/64 + 1
	if len(s.inFirst) < words {
		s.inFirst, s.inBoth, s.before = make([]uint64, words), make([]uint64, words), make([]uint32, words)
	}
	inFirst, inBoth := s.inFirst[:words], s.inBoth[:words]
	for _, list := range lists[0] {
		for _, posting := range list {
			inFirst[posting%MaxPairs/64] |= 1 << (posting % 64)
		}
	}
	for _, list := range lists[1] {
		for _, posting := range list {
			inBoth[posting%MaxPairs/64] |= inFirst[posting%MaxPairs/64] & (1 << (posting % 64))
		}
	}
	s.matches = s.matches[:0]
	for i, word := range inBoth {
		s.before[i] = uint32(len(s.matches))
		for bit := range eachBit(word) {
			s.matches = append(s.matches, match{id: uint32(64*i + bit)})
		}
	}
	for side := range lists {
		for bigram, list := range lists[side] {
			mark := [2]uint64{}
			mark[side] = 1 << bigram
			for _, posting := range list {
				if i, bit := posting%MaxPairs/64, uint64(1)<<(posting%64); inBoth[i]&bit != 0 {
					m := &s.matches[int(s.before[i])+bits.OnesCount64(inBoth[i]&(bit-1))]
					m.pre, m.post = m.pre|mark[0], m.post|mark[1]
				}
			}
		}
	}
	clear(inFirst)
	clear(inBoth)
}

// limit keeps the matches that are among the first results of a query that is not sparse.
func (s *search) limit(limits Limits) {
	s.results = [MaxBigrams][MaxBigrams]int32{}
	for _, m := range s.matches {
		for pre := range eachBit(m.pre) {
			for post := range eachBit(m.post) {
				s.results[pre][post]++
			}
		}
	}
	// From here on a query's count is how many more it may give.
	for pre := range s.results {
		for post, n := range s.results[pre] {
			s.results[pre][post] = int32(min(int(n), limits.Results))
			if int(s.results[pre][post]) <= limits.Sparse {
				s.results[pre][post] = 0
			}
		}
	}
	kept := s.matches[:0]
	for _, m := range s.matches {
		given := false
		for pre := range eachBit(m.pre) {
			for post := range eachBit(m.post) {
				given = given || s.results[pre][post] > 0
				s.results[pre][post]--
			}
		}
		if given {
			kept = append(kept, m)
		}
	}
	s.matches = kept
}

func eachBit(word uint64) func(func(int) bool) {
	return func(yield func(int) bool) {
		for ; word != 0 && yield(bits.TrailingZeros64(word)); word &= word - 1 {
		}
	}
}
