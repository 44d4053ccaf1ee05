package parser

import (
	"errors"

	"github.com/hence/hence/data"
	"github.com/hence/hence/implicit/crossarg"
)

// Index returns the table of votes that the model has in place of an index, or nil if it has none.
func (m *Model) Index() *crossarg.Table { return m.votes }

// Engine returns a system of cross-argument inference with the model's table
// and vectors. The source may be nil.
func (m *Model) Engine(system crossarg.System, source crossarg.Source) *crossarg.Engine {
	return &crossarg.Engine{
		System: system, Source: source, Priors: crossarg.BuiltinPriors(),
		Table: m.votes, Vectors: &m.words.Vectors, Guard: m.file.Use,
	}
}

// Miner returns a function that finds the explicit pairs of a document, for an
// index or a web search. It is safe for concurrent use.
func (m *Model) Miner() (func(*data.Document) ([]crossarg.Example, error), error) {
	if m.syntax == nil {
		return nil, errors.New("the model learned from Stanford dependencies, so it cannot mine text: use the built-in one")
	}
	p, err := m.NewParser(Options{Types: []data.Type{data.Explicit}, Conventions: Learned})
	if err != nil {
		return nil, err
	}
	return func(doc *data.Document) (examples []crossarg.Example, err error) {
		if err := p.Parse(doc); err != nil {
			return nil, err
		}
		err = m.file.Use(func() error {
			examples = crossarg.Mine(doc, func(samples *data.Document) { m.syntax.Analyze(samples, p.threads()) })
			return nil
		})
		return examples, err
	}, nil
}
