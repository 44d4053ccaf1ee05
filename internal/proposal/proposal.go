// Package proposal is the seam between a model and the rest of the parser.
//
// A Model proposes relations with probabilities. All that follows is shared and
// knows no model: calibration, thresholds and the senses of an inventory.
// Positions are indices into the Tokens of a data.Document.
package proposal

import (
	"context"

	"github.com/hence/hence/data"
)

// Model proposes relations. It is safe for concurrent use.
type Model interface {
	// Read starts on a document that has tokens, sentences and syntax. The
	// reading uses at most so many threads, and never looks at doc.Relations.
	Read(doc *data.Document, threads int) Reading
}

// Reading is a model's work on one document, so that Classify can reuse what
// Propose has worked out. It belongs to one goroutine.
type Reading interface {
	// Propose returns the likely relations in the order of their anchors. Each has Classes.
	Propose(ctx context.Context, request Request) ([]Proposal, error)

	// Classify returns a proposal for each frame, with its spans and with Site and
	// Arguments 1. It may turn AtConnective into AtAltLex. A proposal has no
	// Classes if the model learned no relation of its kind.
	Classify(ctx context.Context, frames []Frame) ([]Proposal, error)

	// Close releases the reading's memory. Its proposals stay valid.
	Close()
}

// Request says which proposals are wanted. It only saves work: a model may give more.
type Request struct {
	// MinSite is the least Site probability of interest, by kind. At 0, AtSentence
	// asks for a proposal at every sentence that follows another.
	MinSite [Kinds]float32

	Untrimmed bool // leave punctuation and attribution in the arguments
	Rivals    bool // give each proposal the next likeliest frames at its site too
}

// Never is the MinSite of a kind that is not wanted.
const Never = 2

// Likely asks for the sites that some threshold could keep, as Judge needs them.
func Likely() Request {
	const least = 0.12
	return Request{MinSite: [Kinds]float32{least, least, least, least}}
}

// Proposal is a relation that a model thinks possible.
type Proposal struct {
	Frame
	Site      float32 // probability that a relation is at this site
	Arguments float32 // probability of the arguments, given the site
	Rivals    []Rival // if they were asked for

	Classes *Classes  // shared among proposals
	Senses  []float32 // probability of each class, given the arguments

	// Infer returns the connective that could be inserted for a sense of any
	// inventory, or "". It is nil if the model cannot tell.
	Infer func(data.Sense) string
}

// Rival is another frame at a proposal's site.
type Rival struct {
	Frame
	Arguments float32
}

// RuleOut shares the probability of one sense among the others.
func (p *Proposal) RuleOut(s data.Sense) {
	class := p.Classes.Index(s)
	if class < 0 || len(p.Senses) == 1 {
		return
	}
	const least = 1e-9
	p.Senses[class] = 0
	var rest float32
	for _, probability := range p.Senses {
		rest += probability + least
	}
	for i := range p.Senses {
		p.Senses[i] = (p.Senses[i] + least) / rest
	}
}
