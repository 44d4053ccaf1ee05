package neural

import (
	"github.com/hence/hence/internal/ml/nn"
	"github.com/hence/hence/internal/proposal"
)

// siteHead says, for each token, what begins there.
type siteHead struct{ hidden, out *nn.Linear }

// A question is a choice among some of the head's outputs. Its first answer is always "nothing".
type question struct{ first, answers int }

var (
	signalQuestion   = question{0, 3} // a connective, or an AltLex phrase
	sentenceQuestion = question{3, 2} // a relation to what came before; asked at first words alone
	clauseQuestion   = question{5, 2}
	unitQuestion     = question{7, 2} // an RST unit; asked in training alone
)

func (q question) at(row int) nn.Choice { return nn.Choice{Row: row, Col: q.first, Options: q.answers} }

// questionOf returns the question, and its answer, that stand for a kind of site.
func questionOf(kind proposal.Kind) (q question, answer int) {
	switch kind {
	case proposal.AtConnective:
		return signalQuestion, 1
	case proposal.AtAltLex:
		return signalQuestion, 2
	case proposal.AtSentence:
		return sentenceQuestion, 1
	}
	return clauseQuestion, 1
}

func newSiteHead(set *nn.Parameters) siteHead {
	const hidden, outputs = 128, 16 // a whole vector of outputs is faster than nine
	h := siteHead{set.NewLinear("sites.hidden", 3*wordSize, hidden, 1), set.NewLinear("sites.out", hidden, outputs, 0.5)}
	for _, q := range []question{signalQuestion, clauseQuestion, unitQuestion} {
		h.out.Bias.Data[q.first] = 3 // most tokens begin nothing
	}
	return h
}

func (h *siteHead) forward(g *nn.Graph, context *nn.Tensor) *nn.Tensor {
	return h.out.Forward(g, g.GELU(h.hidden.Forward(g, context)))
}

// canHold reports whether a kind of site can be at a token.
func (t *text) canHold(kind proposal.Kind, token int) bool {
	switch at := t.tokens[token]; kind {
	case proposal.AtSentence:
		return at.place == firstWord && at.sentence > 0
	case proposal.AtClause:
		return at.place != punctuation
	}
	return true
}

func siteProbability(scores *nn.Tensor, row int, kind proposal.Kind) float32 {
	q, answer := questionOf(kind)
	return q.at(row).Probabilities(scores)[answer]
}
