package crossarg

import (
	_ "embed"
	"encoding/json"
	"slices"
	"sync"

	"github.com/hence/hence/data"
)

// Classes are the four level-1 senses.
var Classes = [...]data.Sense{"Comparison", "Contingency", "Expansion", "Temporal"}

// ClassOf returns where a sense belongs in Classes, or -1.
func ClassOf(s data.Sense) int { return slices.Index(Classes[:], s.Level(1)) }

// perClass has a number for each of Classes.
type perClass = [len(Classes)]float64

func greatest(values perClass) (class int) {
	for i, value := range values {
		if value > values[class] {
			class = i
		}
	}
	return class
}

// Priors counts how often each explicit connective has each of the Classes.
type Priors map[string][len(Classes)]int

// CountPriors counts the explicit relations of annotated documents, which must pass Document.CheckTokens.
func CountPriors(docs []*data.Document) Priors {
	priors := Priors{}
	for _, doc := range docs {
		for i := range doc.Relations {
			r := &doc.Relations[i]
			if class := ClassOf(r.Sense()); r.Type == data.Explicit && class >= 0 && len(r.Connective.Tokens) > 0 {
				text := ConnectiveOf(doc, r).Text
				counts := priors[text]
				counts[class]++
				priors[text] = counts
			}
		}
	}
	return priors
}

// priors.json holds what CountPriors gives for the GDTB training set (Liu et al. 2024, CC BY 4.0).
//
//go:embed priors.json
var builtinPriors []byte

// BuiltinPriors returns those of the GDTB training set. The caller must not change them.
var BuiltinPriors = sync.OnceValue(func() (priors Priors) {
	_ = json.Unmarshal(builtinPriors, &priors) // a test checks the file
	return priors
})

// shares returns the probability of each class. A cue that the training data
// lacks, as it does most triggers, keeps the sense that it came with.
func (p Priors) shares(cue Cue) (shares perClass) {
	counts, total := p[cue.Text], 0
	for _, n := range counts {
		total += n
	}
	for class, n := range counts {
		shares[class] = float64(n) / float64(max(total, 1))
	}
	if class := ClassOf(cue.Sense); total == 0 && class >= 0 {
		shares[class] = 1
	}
	return shares
}

// rigorous reports whether a connective has one sense in over 90% of its uses.
func rigorous(shares perClass) bool { return slices.Max(shares[:]) > 0.9 }

// Class returns the commonest of the Classes for a cue.
func (p Priors) Class(cue Cue) data.Sense { return Classes[greatest(p.shares(cue))] }
