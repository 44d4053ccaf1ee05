package crossarg

import (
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

// count adds up the votes of the comparable pairs and of the table, and corrects them.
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
	for i := 0; e.Correction > 0 && i < len(b); i++ {
		b[i].votes /= math.Pow(e.Table.shareOf(b[i].Text), e.Correction)
	}
	return b
}

// elect returns the winning connective and its class.
func (e *Engine) elect(b ballot) (Cue, int) {
	var pooled perClass
	for i := 0; e.Pool && i < len(b); i++ {
		for class, share := range e.Priors.shares(b[i].Cue) {
			pooled[class] += share * b[i].votes
		}
	}
	winner, most, class := b[0].Cue, -1.0, greatest(pooled)
	for _, t := range b {
		// A connective stands for the class if that is its usual one.
		if t.votes > most && (!e.Pool || greatest(e.Priors.shares(t.Cue)) == class) {
			winner, most = t.Cue, t.votes
		}
	}
	return winner, greatest(e.Priors.shares(winner))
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
