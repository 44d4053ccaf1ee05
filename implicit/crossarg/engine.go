package crossarg

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/lexical"
)

// Engine infers connectives. It is safe for concurrent use.
type Engine struct {
	System
	Source  Source           // nil to let the table alone vote
	Priors  Priors           // what senses the connectives have
	Table   *Table           // needed for Correction and TableShare
	Vectors *lexical.Vectors // needed for ByVectors

	// Guard, if set, runs all that reads Table and Vectors, as Index.Use does for an index.
	Guard func(work func() error) error
}

// Inference is what the votes say of a pair. Without any votes it is empty.
type Inference struct {
	Connective string
	Sense      data.Sense // one of Classes
	Voters     []Voter    // the most similar first
}

// Voter is a comparable pair and what it voted for.
type Voter struct {
	Candidate
	Connective Cue
	Vote       Cue // the connective, unless a filter put a trigger in its place

	fetch func(id int) Pair
}

// Pair returns the voter's arguments. Its index must still be open: see Index.Use.
func (v *Voter) Pair() *Pair { return new(v.fetch(v.ID)) }

// Check reports a step that lacks what it needs.
func (e *Engine) Check() error {
	switch {
	case e.Source == nil && e.TableShare == 0:
		return errors.New("this system needs explicit pairs: give it an index or a search server")
	case e.Table == nil && (e.TableShare > 0 || e.Correction > 0):
		return errors.New("this system needs a table of votes, and the model has none: use the built-in model")
	case e.Vectors == nil && e.ByVectors:
		return errors.New("this system needs word vectors")
	}
	return nil
}

// Infer returns the connective and level-1 sense of a pair.
func (e *Engine) Infer(ctx context.Context, target *Pair) (inference Inference, err error) {
	err = e.guarded(func() error {
		inference, err = e.infer(ctx, target)
		return err
	})
	return inference, err
}

func (e *Engine) guarded(work func() error) error {
	if e.Guard == nil {
		return use(e.Source, work)
	}
	return e.Guard(func() error { return use(e.Source, work) })
}

func (e *Engine) infer(ctx context.Context, target *Pair) (Inference, error) {
	if err := e.Check(); err != nil || len(target.Arg1) == 0 || len(target.Arg2) == 0 {
		return Inference{}, err
	}
	if e.Filter == Baseline1 {
		if own := firstTrigger(target.Triggers(), true); own != (Cue{}) {
			return Inference{Connective: own.Text, Sense: own.Sense}, nil
		}
	}
	voters, err := e.voters(ctx, target)
	if err != nil {
		return Inference{}, err
	}
	ballot := e.count(target, voters)
	if len(ballot) == 0 {
		return Inference{}, nil
	}
	winner := e.elect(ballot)
	class := greatest(e.Priors.shares(winner))
	if e.Disambiguate && !rigorous(e.Priors.shares(winner)) {
		class = disambiguate(winner, voters, e.Priors)
	}
	return Inference{winner.Text, Classes[class], voters}, nil
}

// voters returns the comparable pairs that the filter lets vote.
func (e *Engine) voters(ctx context.Context, target *Pair) ([]Voter, error) {
	if e.Source == nil {
		return nil, nil
	}
	found, err := e.Source.Candidates(ctx, target, e.Limits)
	if err != nil {
		return nil, err
	}
	chosen := nearest(found.List, e.Nearest)
	voters := make([]Voter, 0, len(chosen))
	for _, c := range chosen {
		connective, verdicts := found.Cues(c.ID)
		if vote := e.Filter.cue(connective, &verdicts); vote != (Cue{}) {
			voters = append(voters, Voter{c, connective, vote, found.Pair})
		}
	}
	if e.ByVectors {
		own := target.topics(e.Vectors)
		for i := range voters {
			voters[i].Similarity = own.similarity(voters[i].Pair().topics(e.Vectors))
		}
		slices.SortStableFunc(voters, func(a, b Voter) int { return cmp.Compare(b.Similarity, a.Similarity) })
	}
	return voters, nil
}

// nearest returns the n most similar candidates in order, or all if n is 0.
func nearest(candidates []Candidate, n int) []Candidate {
	order := func(a, b Candidate) int { return cmp.Or(cmp.Compare(b.Similarity, a.Similarity), a.ID-b.ID) }
	if n == 0 {
		n = len(candidates)
	}
	// Sorting now and then sets a bar that few of the later ones pass.
	var best []Candidate
	bar := -1.0
	for _, c := range candidates {
		if c.Similarity < bar {
			continue
		}
		best = append(best, c)
		if len(best)/2 >= n {
			slices.SortFunc(best, order)
			best, bar = best[:n], best[n-1].Similarity
		}
	}
	slices.SortFunc(best, order)
	return best[:min(n, len(best))]
}
