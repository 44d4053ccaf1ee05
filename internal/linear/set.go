package linear

import (
	"bufio"
	"fmt"
	"io"
	"slices"
)

// Set holds training examples, with each distinct feature numbered once.
type Set struct {
	classes  int
	examples []example
	pending  []candidate
	numbers  map[Key]int32
	features []featureCount
}

type candidate struct {
	sparse []int32
	dense  []float32
}

type example struct {
	candidates []candidate
	gold       []int // right outcomes, each candidate*classes + class
	document   int
}

type featureCount struct {
	key                    Key
	occurrences, documents int32
	lastDocument           int32
}

// NewSet returns an empty set whose candidates each have so many classes.
func NewSet(classes int) *Set { return &Set{classes: classes, numbers: map[Key]int32{}} }

// Len returns the number of examples.
func (s *Set) Len() int { return len(s.examples) }

// Candidate adds a candidate to the example in progress.
func (s *Set) Candidate(v *Vector) {
	c := candidate{make([]int32, len(v.Sparse)), slices.Clone(v.Dense)}
	for i, key := range v.Sparse {
		number, known := s.numbers[key]
		if !known {
			number = int32(len(s.features))
			s.numbers[key] = number
			s.features = append(s.features, featureCount{key: key, lastDocument: -1})
		}
		c.sparse[i] = number
	}
	s.pending = append(s.pending, c)
}

// Close ends the example in progress. gold lists its right outcomes: classes
// for a classifier, candidates for a ranker. A document's examples must be
// added together; cross-validation keeps them in one fold.
func (s *Set) Close(document int, gold ...int) {
	for _, c := range s.pending {
		for _, number := range c.sparse {
			f := &s.features[number]
			f.occurrences++
			if f.lastDocument != int32(document) {
				f.documents++
				f.lastDocument = int32(document)
			}
		}
	}
	s.examples = append(s.examples, example{s.pending, slices.Clone(gold), document})
	s.pending = nil
}

// Add adds an example with one candidate.
func (s *Set) Add(v *Vector, document int, gold ...int) {
	s.Candidate(v)
	s.Close(document, gold...)
}

func (s *Set) denseWidth() int {
	if len(s.examples) == 0 {
		return 0
	}
	return len(s.examples[0].candidates[0].dense)
}

// Subset returns the examples of the documents that keep accepts, with the
// features counted over those alone. The examples are shared, not copied.
func (s *Set) Subset(keep func(document int) bool) *Set {
	subset := &Set{classes: s.classes, features: make([]featureCount, len(s.features))}
	for i, f := range s.features {
		subset.features[i] = featureCount{key: f.key, lastDocument: -1}
	}
	for _, e := range s.examples {
		if keep(e.document) {
			subset.pending = e.candidates
			subset.Close(e.document, e.gold...)
		}
	}
	return subset
}

// Predict returns the class probabilities that a net gives each example, and its right outcomes.
func (s *Set) Predict(net *Net) (probabilities [][]float32, gold [][]int) {
	for _, e := range s.examples {
		scores := s.scores(net, e)
		net.Normalize(scores)
		probabilities, gold = append(probabilities, scores), append(gold, e.gold)
	}
	return probabilities, gold
}

func (s *Set) scores(net *Net, e example) (scores []float32) {
	scratch := scratchPool.Get().(*scratch)
	defer scratchPool.Put(scratch)
	for _, c := range e.candidates {
		v := &scratch.vector
		v.Sparse, v.Dense = v.Sparse[:0], append(v.Dense[:0], c.dense...)
		for _, number := range c.sparse {
			v.Sparse = append(v.Sparse, s.features[number].key)
		}
		scores = net.appendScores(scores, scratch)
	}
	return scores
}

// WriteLIBSVM writes a classifier's examples in the LIBSVM format, with classes
// from 1. Subsets of one set number their features alike.
func (s *Set) WriteLIBSVM(w io.Writer) error {
	out := bufio.NewWriter(w)
	for _, e := range s.examples {
		c := e.candidates[0]
		fmt.Fprint(out, e.gold[0]+1)
		for i, value := range c.dense {
			fmt.Fprintf(out, " %d:%g", i+1, value)
		}
		for _, number := range slices.Compact(slices.Sorted(slices.Values(c.sparse))) {
			fmt.Fprintf(out, " %d:1", len(c.dense)+int(number)+1)
		}
		fmt.Fprintln(out)
	}
	return out.Flush()
}

// compact renumbers the features that keep accepts from 0, and drops the rest.
func (s *Set) compact(keep func(featureCount) bool) ([]Key, []example) {
	var keys []Key
	numbers := make([]int32, len(s.features))
	size := 0
	for i, f := range s.features {
		numbers[i] = -1
		if f.occurrences > 0 && keep(f) {
			numbers[i] = int32(len(keys))
			keys = append(keys, f.key)
			size += int(f.occurrences)
		}
	}
	examples, all := slices.Clone(s.examples), make([]int32, 0, size)
	for i := range examples {
		examples[i].candidates = slices.Clone(examples[i].candidates)
		for j, c := range examples[i].candidates {
			start := len(all)
			for _, number := range c.sparse {
				if numbers[number] >= 0 {
					all = append(all, numbers[number])
				}
			}
			examples[i].candidates[j].sparse = all[start:]
		}
	}
	return keys, examples
}
