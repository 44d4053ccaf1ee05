package parser

import (
	"errors"

	"github.com/hence/hence/data"
	"github.com/hence/hence/implicit/crossarg"
)

// Miner returns a function that finds the explicit pairs of a document, for an
// index or a web search. It is safe for concurrent use.
func (m *Model) Miner() (func(*data.Document) ([]crossarg.Example, error), error) {
	if m.syntax == nil {
		return nil, errors.New("the model learned from Stanford dependencies, so it cannot mine text: use the built-in one, or 'train --syntax builtin'")
	}
	p, err := m.NewParser(Options{Types: []data.Type{data.Explicit}, Conventions: Learned})
	if err != nil {
		return nil, err
	}
	return func(doc *data.Document) ([]crossarg.Example, error) {
		if err := p.Parse(doc); err != nil {
			return nil, err
		}
		return crossarg.Mine(doc, func(samples *data.Document) { m.syntax.Analyze(samples, p.threads()) }), nil
	}, nil
}
