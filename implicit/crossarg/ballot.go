package crossarg

import (
	"cmp"
	"math"
	"slices"
	"sync"
)

// tally is the votes for one connective or trigger.
type tally struct {
	Cue
	votes float64
}

// ballot is in the order of the first vote for each, so that a tie goes to the most similar pair.
type ballot []tally

func (b ballot) add(cue Cue, votes float64) ballot {
	i := slices.IndexFunc(b, func(t tally) bool { return t.Text == cue.Text })
	if i < 0 {
		return append(b, tally{cue, votes})
	}
	b[i].votes += votes
	return b
}

// scale makes the votes add up to a total.
func (b ballot) scale(total float64) {
	var sum float64
	for _, t := range b {
		sum += t.votes
	}
	for i := range b {
		b[i].votes *= total / max(sum, math.SmallestNonzeroFloat32)
	}
}

// count adds up the votes of the comparable pairs and of the table.
func (e *Engine) count(target *Pair, voters []Voter) (b ballot) {
	for i := range voters {
		weight := 1.0
		if e.Weigh {
			weight = voters[i].Similarity
		}
		b = b.add(voters[i].Vote, weight)
	}
	if e.TableShare > 0 {
		b.scale(1 - e.TableShare)
		for _, t := range e.Table.ballot(target, e.TableShare) {
			b = b.add(t.Cue, t.votes)
		}
	}
	return b
}

func (e *Engine) corrected(t tally) float64 {
	if e.Correction == 0 {
		return t.votes
	}
	return t.votes / math.Pow(e.Table.shareOf(t.Text), e.Correction)
}

// elect returns the winning connective.
func (e *Engine) elect(b ballot) Cue {
	if !e.Pool {
		return slices.MaxFunc(b, func(s, t tally) int { return cmp.Compare(e.corrected(s), e.corrected(t)) }).Cue
	}
	var pooled perClass
	var leaders [len(Classes)]*tally
	for i, t := range b {
		shares, votes := e.Priors.shares(t.Cue), e.corrected(t)
		for class, share := range shares {
			pooled[class] += share * votes
		}
		// Within a class the plain votes decide, or else a rare word would always be inserted.
		if leader := &leaders[greatest(shares)]; *leader == nil || t.votes > (*leader).votes {
			*leader = &b[i]
		}
	}
	winner := &b[0]
	for class, leader := range leaders {
		if leader != nil && pooled[class] >= pooled[greatest(e.Priors.shares(winner.Cue))] {
			winner = leader
		}
	}
	return winner.Cue
}

var describers = sync.Pool{New: func() any { return new(describer) }}

// ballot shares so many votes among the table's connectives.
func (t *Table) ballot(target *Pair, total float64) ballot {
	d := describers.Get().(*describer)
	defer describers.Put(d)
	votes := t.Votes(nil, d.describe(target))
	b := make(ballot, len(t.connectives))
	for c, text := range t.connectives {
		meanings := t.meaningsOf(c)
		b[c] = tally{Cue{text, t.senses[slices.Index(meanings, slices.Max(meanings))]}, t.odds(votes, c)}
	}
	b.scale(total)
	return b
}

// shareOf returns how common a connective is. One that the table lacks counts as its rarest.
func (t *Table) shareOf(connective string) float64 {
	if c := slices.Index(t.connectives, connective); c >= 0 {
		return float64(t.shares[c])
	}
	return float64(t.shares[len(t.shares)-1])
}
