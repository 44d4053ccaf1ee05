package parser

import (
	"cmp"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/conventions"
	"github.com/hence/hence/internal/proposal"
)

// ConventionsFor returns the conventions that Parse would follow for a document. They are never Auto.
func (p *Parser) ConventionsFor(doc *data.Document) Conventions {
	isText := doc.FromText || len(doc.Tokens) == 0
	if p.options.Conventions == Auto && isText && p.model.manifest.Converted {
		return PDTB3
	}
	return p.datasetConventions(doc)
}

// datasetConventions returns those for a document that comes with tokens, or with relations to classify.
func (p *Parser) datasetConventions(doc *data.Document) Conventions {
	switch {
	case p.options.Conventions != Auto:
		return p.options.Conventions
	case cmp.Or(doc.ReplacedScheme, doc.Scheme) == data.Stanford && p.model.manifest.WithinSentences:
		return PDTB2
	}
	return Learned
}

// systemFor returns the model under some conventions.
func (m *Model) systemFor(c Conventions) proposal.System {
	training := conventions.Training{Senses: m.manifest.Senses, Converted: m.manifest.Converted}
	switch c {
	case PDTB2:
		return conventions.PDTB2.Follow(m.learned, training)
	case PDTB3:
		return conventions.PDTB3.Follow(m.learned, training)
	}
	return m.learned
}
