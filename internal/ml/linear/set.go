package linear

import (
	"fmt"
	"io"
	"slices"
	"strconv"
)

// Set holds training examples, with each distinct feature numbered once.
type Set struct {
	classes  int
	examples []example
	pending  []candidate
	numbers  map[Key]int32
	features []featureCount

	denseGroups []denseGroup
	err         error
}

type candidate struct {
	sparse []int32
	dense  []float32
}

type example struct {
	candidates []candidate
	gold       []int     // right outcomes, each candidate*classes + class
	chances    []float32 // of each outcome, if a model gave them; Descent then aims at these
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

// Err reports a feature group that gave two items different numbers of dense
// features. Nothing can be learned from such a set.
func (s *Set) Err() error { return s.err }

func (s *Set) checkDense(v *Vector) {
	if s.denseGroups == nil {
		s.denseGroups = slices.Clone(v.denseGroups)
	}
	start := 0
	for i, g := range v.denseGroups {
		if want := s.denseGroups[i].end; g.end != want && s.err == nil {
			s.err = fmt.Errorf("feature group %q gives one item %d dense features and another %d: it must give all as many",
				g.name, want-start, g.end-start)
		}
		start = g.end
	}
}

// Candidate adds a candidate to the example in progress.
func (s *Set) Candidate(v *Vector) {
	s.checkDense(v)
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
	s.examples = append(s.examples, example{candidates: s.pending, gold: slices.Clone(gold), document: document})
	s.pending = nil
}

// Add adds an example with one candidate.
func (s *Set) Add(v *Vector, document int, gold ...int) {
	s.Candidate(v)
	s.Close(document, gold...)
}

// SetChances gives the last example a probability for each outcome, or none if they are nil.
func (s *Set) SetChances(chances []float32) { s.examples[len(s.examples)-1].chances = chances }

// denseWidth is known from the groups, so also in a subset without examples.
func (s *Set) denseWidth() int {
	if len(s.denseGroups) == 0 {
		return 0
	}
	return s.denseGroups[len(s.denseGroups)-1].end
}

// Subset returns the examples of the documents that keep accepts, with the
// features counted over those alone. The examples are shared, not copied.
func (s *Set) Subset(keep func(document int) bool) *Set {
	subset := &Set{classes: s.classes, denseGroups: s.denseGroups, features: make([]featureCount, len(s.features))}
	for i, f := range s.features {
		subset.features[i] = featureCount{key: f.key, lastDocument: -1}
	}
	for _, e := range s.examples {
		if keep(e.document) {
			subset.pending = e.candidates
			subset.Close(e.document, e.gold...)
			subset.SetChances(e.chances)
		}
	}
	return subset
}

// Join returns a set with the features of all the given ones, which must hold
// the same examples as different feature groups see them.
func Join(sets ...*Set) *Set {
	if len(sets) == 1 {
		return sets[0]
	}
	joined := &Set{classes: sets[0].classes, examples: slices.Clone(sets[0].examples)}
	offsets, size, width := make([]int32, len(sets)), 0, 0
	for n, s := range sets {
		offsets[n], joined.features = int32(len(joined.features)), append(joined.features, s.features...)
		for _, g := range s.denseGroups {
			g.end += width
			joined.denseGroups = append(joined.denseGroups, g)
		}
		width += s.denseWidth()
	}
	for _, f := range joined.features {
		size += int(f.occurrences)
	}
	all := make([]int32, 0, size)
	for i := range joined.examples {
		candidates := make([]candidate, len(joined.examples[i].candidates))
		for j := range candidates {
			start := len(all)
			for n, s := range sets {
				c := s.examples[i].candidates[j]
				for _, number := range c.sparse {
					all = append(all, offsets[n]+number)
				}
				candidates[j].dense = append(candidates[j].dense, c.dense...)
			}
			candidates[j].sparse = all[start:]
		}
		joined.examples[i].candidates = candidates
	}
	return joined
}

// Gold returns the right outcomes of an example.
func (s *Set) Gold(example int) []int { return s.examples[example].gold }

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
// from 1. It has the dense features, then the sparse ones that occur more than
// cutoff times in train, which is s or another subset of the same set.
func (s *Set) WriteLIBSVM(w io.Writer, train *Set, cutoff int) error {
	numbers, _ := train.renumber(moreOftenThan(cutoff))
	var line []byte
	add := func(index int, value float32) {
		line = strconv.AppendInt(append(line, ' '), int64(index+1), 10)
		line = strconv.AppendFloat(append(line, ':'), float64(value), 'g', -1, 32)
	}
	for _, e := range s.renumbered(numbers) {
		c := e.candidates[0]
		line = strconv.AppendInt(line[:0], int64(e.gold[0]+1), 10)
		for i, value := range c.dense {
			add(i, value)
		}
		slices.Sort(c.sparse)
		var count float32
		for i, number := range c.sparse {
			count++
			if i+1 == len(c.sparse) || c.sparse[i+1] != number {
				add(len(c.dense)+int(number), count)
				count = 0
			}
		}
		if _, err := w.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return nil
}

func moreOftenThan(cutoff int) func(featureCount) bool {
	return func(f featureCount) bool { return int(f.occurrences) > cutoff }
}

// compact renumbers the features that keep accepts from 0, and drops the rest.
func (s *Set) compact(keep func(featureCount) bool) ([]Key, []example) {
	numbers, keys := s.renumber(keep)
	return keys, s.renumbered(numbers)
}

// renumber returns each feature's place among those that keep accepts, or -1, and their keys.
func (s *Set) renumber(keep func(featureCount) bool) (numbers []int32, keys []Key) {
	numbers = make([]int32, len(s.features))
	for i, f := range s.features {
		numbers[i] = -1
		if f.occurrences > 0 && keep(f) {
			numbers[i], keys = int32(len(keys)), append(keys, f.key)
		}
	}
	return numbers, keys
}

// renumbered returns copies of the examples with new numbers for their features.
func (s *Set) renumbered(numbers []int32) []example {
	size := 0
	for i, f := range s.features {
		if numbers[i] >= 0 {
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
	return examples
}
