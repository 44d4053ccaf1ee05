package parser

import "github.com/hence/hence/data"

// Analyze adds the tokens, sentences, tags and dependencies that Parse would,
// and leaves the document's relations as they are.
func (p *Parser) Analyze(doc *data.Document) error {
	_, err := p.prepare(doc)
	return err
}
