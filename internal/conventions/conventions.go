// Package conventions reshapes a model's proposals to follow an annotation
// manual. Each set of conventions turns one proposal.System into another, so it
// serves every model, and may bring its own calibration and thresholds.
package conventions

import (
	"slices"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/attribution"
)

// headOf returns the head of the connective that some tokens spell.
func headOf(doc *data.Document, connective data.Span) data.Head {
	var words []string
	for i := range connective.All() {
		words = append(words, doc.Tokens[i].Word)
	}
	return data.HeadOf(strings.Join(words, " "))
}

// opensFullClause reports whether a conjunction opens its sentence or a clause
// with a subject. It is also true where there is no tree to tell.
func opensFullClause(doc *data.Document, conjunction int) bool {
	sentence := doc.Sentences[doc.SentenceAt(conjunction)]
	head := doc.Tokens[conjunction].Head
	if conjunction <= doc.TrimRange(sentence.Range).Start || sentence.Start+head-1 < conjunction {
		return true
	}
	return slices.ContainsFunc(doc.TokensOf(sentence), func(t data.Token) bool {
		return t.Head == head && (strings.Contains(t.Label, "subj") || t.Label == "expl")
	})
}

// minimal returns an argument without attribution, and without punctuation at its ends or around its gaps.
func minimal(doc *data.Document, arg data.Span) (trimmed data.Span) {
	for _, r := range attribution.Without(doc, doc.TrimSpan(arg)) {
		trimmed = trimmed.Append(doc.TrimRange(r))
	}
	return trimmed
}
