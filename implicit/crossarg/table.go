package crossarg

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/sense"
)

// Table is an index distilled: it tells how the index's pairs would vote, from
// weights on hashed features and with no text. It is safe for concurrent use.
type Table struct {
	connectives []string // the commonest first
	senses      []data.Sense
	shares      []float32 // of each connective in the index
	weights     []float32 // turn what the net says of each into its corrected probability
	meanings    []float32 // for each connective, the share of each sense
	model       linear.Model[*sense.Pair]
}

// Connectives lists what the table votes on, in the order of the votes.
func (t *Table) Connectives() []string { return slices.Clone(t.connectives) }

// Votes returns a vote for each connective and then for each sense, in the space
// of buffer. Probabilities are first divided by the root of the connective's
// frequency. A connective's vote is the root of the result, and a sense's is the
// logarithm of its connectives' sum, since those forms suit a linear classifier.
func (t *Table) Votes(buffer []float32, p *sense.Pair) []float32 {
	const floor = 0.01 // an unlikely sense is about as unlikely as an impossible one
	n := len(t.connectives)
	votes := t.model.Classify(slices.Grow(buffer[:0], n+len(t.senses)), p)[:n+len(t.senses)]
	connectives, senses := votes[:n], votes[n:]
	total := kernel.Dot(connectives, t.weights)
	for c := range connectives {
		connectives[c] *= t.weights[c] / total
	}
	clear(senses)
	kernel.VecMat(senses, connectives, t.meanings)
	for c, p := range connectives {
		connectives[c] = float32(math.Sqrt(float64(p)))
	}
	for s, p := range senses {
		senses[s] = float32(math.Log(float64(p+floor)*float64(len(senses))) / 2)
	}
	return votes
}

// odds is in proportion to the uncorrected probability of a connective, given a pair's votes.
func (t *Table) odds(votes []float32, connective int) float64 {
	return float64(votes[connective]*votes[connective]) * math.Sqrt(float64(t.shares[connective]))
}

func (t *Table) meaningsOf(connective int) []float32 {
	return t.meanings[connective*len(t.senses):][:len(t.senses)]
}

// Connective returns the likeliest connective for a pair's votes among those
// that have a sense, or "" if none has it. The sense may be of any inventory.
func (t *Table) Connective(votes []float32, s data.Sense) string {
	if mapped, ok := s.In(data.CoNLL); ok {
		s = mapped
	}
	for level := 3; level > 0; level-- {
		if best := t.likeliest(votes, s.Level(level)); best != "" {
			return best
		}
	}
	return ""
}

func (t *Table) likeliest(votes []float32, s data.Sense) string {
	const leastShare = 0.3 // of a connective's uses; "and" is seldom a Result, so it cannot stand for one
	matching := make([]int, 0, 16)
	for i, own := range t.senses {
		if own == s || own.Level(2) == s || own.Level(1) == s {
			matching = append(matching, i)
		}
	}
	best, most := "", -1.0
	for c := range min(len(votes), len(t.connectives)) {
		var share float32
		for _, i := range matching {
			share += t.meaningsOf(c)[i]
		}
		if share < leastShare {
			continue
		}
		if odds := float64(share) * t.odds(votes, c); odds > most {
			best, most = t.connectives[c], odds
		}
	}
	return best
}

// Bytes returns the table as one part of a model.
func (t *Table) Bytes() []byte {
	var w blob.Writer
	blob.PutStrings(&w, t.connectives)
	blob.PutStrings(&w, t.senses)
	blob.Put(&w, t.shares)
	blob.Put(&w, t.weights)
	blob.Put(&w, t.meanings)
	t.model.Write(&w)
	return w.Bytes()
}

// LoadTable uses what Bytes wrote, in place. The part must not change.
func LoadTable(part []byte) (*Table, error) {
	r := blob.NewReader(part)
	t := &Table{
		connectives: blob.GetStrings[string](r), senses: blob.GetStrings[data.Sense](r),
		shares: blob.Get[float32](r), weights: blob.Get[float32](r), meanings: blob.Get[float32](r),
	}
	n := len(t.connectives)
	var err error
	t.model, err = linear.Read(r, tableGroups, n)
	r.Require(t.model.Net != nil && t.model.Net.DenseFeatures() == 0)
	r.Require(len(t.shares) == n && len(t.weights) == n && len(t.senses) > 0 && len(t.meanings) == n*len(t.senses))
	r.Require(within(t.shares, 1e-9, 1) && within(t.meanings, 0, 1) && within(t.weights, 1e-9, 1e9))
	if err := cmp.Or(err, r.Err()); err != nil {
		return nil, fmt.Errorf("table of votes: %w", err)
	}
	return t, nil
}

func within(values []float32, low, high float32) bool {
	return !slices.ContainsFunc(values, func(x float32) bool { return !(x >= low && x <= high) })
}
