package crossarg

import "context"

// Source finds explicit pairs by the bigrams of a target's arguments.
// An Index is one, and package searx makes one of the web.
type Source interface {
	// Candidates makes one query of each bigram of Arg1 with each of Arg2, and
	// returns the distinct pairs that they find, in an order that is always the same.
	Candidates(ctx context.Context, target *Pair, limits Limits) (Candidates, error)
}

// use runs work that reads a source, under the source's own Use if it has one.
func use(source Source, work func() error) error {
	if guarded, ok := source.(interface{ Use(func() error) error }); ok {
		return guarded.Use(work)
	}
	return work()
}

// Limits bound each query.
type Limits struct {
	Results int // N: it reads so many results at most
	Sparse  int // n: it is dropped if it finds so many pairs or fewer
}

// Candidates are what a Source found. There may be thousands, so the rest of
// each is fetched only when it is needed.
type Candidates struct {
	List []Candidate
	Cues func(id int) (connective Cue, verdicts Verdicts)
	Pair func(id int) Pair
}

// Candidate is one pair that a Source found.
type Candidate struct {
	ID         int
	Similarity float64 // to the target, by equation 1
}

// Remember wraps a source so that several systems can share its search for one
// target. The result is for one goroutine.
func Remember(source Source) Source { return &memory{source: source} }

type memory struct {
	source Source
	target *Pair
	limits Limits
	found  Candidates
	err    error
}

func (m *memory) Use(work func() error) error { return use(m.source, work) }

func (m *memory) Candidates(ctx context.Context, target *Pair, limits Limits) (Candidates, error) {
	if target != m.target || limits != m.limits {
		m.target, m.limits = target, limits
		m.found, m.err = m.source.Candidates(ctx, target, limits)
	}
	return m.found, m.err
}
