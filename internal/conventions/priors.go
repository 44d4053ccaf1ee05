package conventions

import (
	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/outline"
	"github.com/hence/hence/internal/proposal"
)

const precedence data.Sense = "Temporal.Asynchronous.Precedence"

// priorRatios say how much more often people give neighbouring sentences a sense than GDTB does.
// They are a matter of the corpus, not of the model that learned from it.
var priorRatios = [...]map[data.Sense]float32{
	PDTB2: {
		"Contingency.Cause.Result":                 1.5,
		"Comparison.Contrast":                      2,
		"Expansion.Instantiation.Arg2-as-instance": 2,
		data.SenseEntRel:                           4,
	},
	PDTB3: {
		"Contingency.Cause.Result":                 3,
		"Contingency.Cause.Reason":                 0.8,
		"Comparison.Concession.Arg2-as-denier":     3,
		"Comparison.Contrast":                      1.5,
		"Expansion.Instantiation.Arg2-as-instance": 2,
		precedence: 0.8,
	},
}

// procedureRatio is that of Precedence between two steps in the past passive: "It was washed. It was dried."
const procedureRatio = 6

// reweigh corrects the senses of a relation without a signal.
func (r *reading) reweigh(p *proposal.Proposal) {
	if r.manual == PDTB2 {
		p.RuleOut(data.SenseHypophora)
	}
	if p.Kind != proposal.AtSentence || !r.training.Converted {
		return
	}
	for class, s := range p.Classes.Senses {
		if ratio, ok := priorRatios[r.manual][s]; ok {
			p.Senses[class] *= ratio
		}
		if s == precedence && r.isStep(p.Arg1.Last()) && r.isStep(p.Arg2.First()) {
			p.Senses[class] *= procedureRatio
		}
	}
	normalize(p.Senses)
}

// isStep reports whether the main verb of a token's sentence is a past passive.
func (r *reading) isStep(token int) bool {
	return outline.Any(r.doc.Sentence(token), func(i int) bool {
		t, verb := &r.doc.Tokens[i], r.doc.Head(i)
		return t.Tag == "VBD" && t.Label == "aux:pass" && verb != outline.None && r.doc.Head(verb) == outline.None
	})
}
