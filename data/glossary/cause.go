package glossary

import (
	"slices"
	"strings"

	"github.com/hence/hence/data"
)

// purposeConnectives give a purpose away where the senses do not, as in gold with the CoNLL senses.
var purposeConnectives = []string{"to", "in order", "in order to", "in order that", "in order for", "so as", "so as to"}

// CauseAndEffect returns the arguments of a causal relation by their roles, or
// nil for any other relation. A purpose is not causal: the goal need not come about.
func CauseAndEffect(r *data.Relation) (cause, effect *data.Part) {
	definition, _ := Define(r.FinestSense())
	switch {
	case definition.Cause == 0 || slices.Contains(purposeConnectives, strings.ToLower(r.Connective.Text)):
		return nil, nil
	case definition.Cause == 1:
		return &r.Arg1, &r.Arg2
	}
	return &r.Arg2, &r.Arg1
}
