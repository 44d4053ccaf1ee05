package crossarg

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/linear"
	"github.com/hence/hence/internal/sense"
)

// Table is an index distilled: it tells how the index's pairs would vote, from
// weights on hashed features and with no text. It is safe for concurrent use.
type Table struct {
	connectives []string // the commonest first
	senses      []data.Sense
	shares      []float32 // of each connective in the index
	baselines   []float32 // the logarithm of each one's share of what the net learned from
	meanings    []float32 // for each connective, the share of each sense
	model       linear.Model[*sense.Pair]
}

// Connectives lists what the table votes on, in the order of the votes.
func (t *Table) Connectives() []string { return slices.Clone(t.connectives) }

// voteScale brings votes to the size that a classifier's dense features should have.
const voteScale = 0.2

// Votes returns a vote for each connective, in the space of buffer: above 0 if
// it is likelier with this pair than in general, and below 0 if less likely.
func (t *Table) Votes(buffer []float32, p *sense.Pair) []float32 {
	votes := t.model.AppendScores(buffer[:0], p)
	var mean float32
	for i := range votes {
		votes[i] -= t.baselines[i]
		mean += votes[i]
	}
	mean /= float32(len(votes))
	for i := range votes {
		votes[i] = (votes[i] - mean) * voteScale
	}
	return votes
}

// odds is in proportion to the probability of a connective, given a pair's votes.
func (t *Table) odds(votes []float32, connective int) float64 {
	const surest = 50 // keeps the result finite
	return float64(t.shares[connective]) * math.Exp(float64(max(min(votes[connective]/voteScale, surest), -surest)))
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
	best, most := "", 0.0
	for c := range votes {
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
	blob.Put(&w, t.baselines)
	blob.Put(&w, t.meanings)
	t.model.Write(&w)
	return w.Bytes()
}

// LoadTable uses what Bytes wrote, in place. The part must not change.
func LoadTable(part []byte) (*Table, error) {
	r := blob.NewReader(part)
	t := &Table{
		connectives: blob.GetStrings[string](r), senses: blob.GetStrings[data.Sense](r),
		shares: blob.Get[float32](r), baselines: blob.Get[float32](r), meanings: blob.Get[float32](r),
	}
	n := len(t.connectives)
	var err error
	t.model, err = linear.Read(r, tableGroups, n)
	r.Require(t.model.Net != nil && len(t.shares) == n && len(t.baselines) == n && len(t.senses) > 0 && len(t.meanings) == n*len(t.senses))
	r.Require(within(t.shares, 1e-9, 1) && within(t.meanings, 0, 1) && within(t.baselines, -100, 0))
	if err := cmp.Or(err, r.Err()); err != nil {
		return nil, fmt.Errorf("table of votes: %w", err)
	}
	return t, nil
}

func within(values []float32, low, high float32) bool {
	return !slices.ContainsFunc(values, func(x float32) bool { return !(x >= low && x <= high) })
}
