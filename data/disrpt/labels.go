package disrpt

import (
	"strings"

	"github.com/hence/hence/data"
)

// commonestLabel is the answer where nothing is known, as in a masked document.
const commonestLabel = "conjunction"

// labelsBySense is keyed by a sense's second level, in PDTB-3 and then in PDTB-2.
var labelsBySense = map[data.Sense]string{
	"Temporal.Asynchronous": "temporal", "Temporal.Synchronous": "temporal",
	"Contingency.Cause": "causal", "Contingency.Negative-cause": "causal", "Contingency.Purpose": "purpose",
	"Contingency.Cause+Belief": "explanation", "Contingency.Cause+SpeechAct": "explanation",
	"Contingency.Condition": "condition", "Contingency.Condition+SpeechAct": "condition",
	"Contingency.Negative-condition": "condition", "Contingency.Negative-condition+SpeechAct": "condition",
	"Comparison.Concession": "concession", "Comparison.Concession+SpeechAct": "concession",
	"Comparison.Contrast": "contrast", "Expansion.Exception": "contrast", "Expansion.Substitution": "contrast",
	"Comparison.Similarity": "mode", "Expansion.Manner": "mode",
	"Expansion.Conjunction": "conjunction", "Expansion.Disjunction": "alternation", "Expansion.Equivalence": "reformulation",
	"Expansion.Instantiation": "elaboration", "Expansion.Level-of-detail": "elaboration",
	data.SenseHypophora: "query",

	"Temporal.Synchrony": "temporal", "Contingency.Pragmatic cause": "explanation", "Contingency.Pragmatic condition": "condition",
	"Comparison.Pragmatic contrast": "contrast", "Comparison.Pragmatic concession": "concession",
	"Expansion.Alternative": "alternation", "Expansion.List": "conjunction", "Expansion.Restatement": "reformulation",
}

// Label returns a sense's DISRPT label. EntRel has none, nor has a first-level sense.
func Label(sense data.Sense) (label string, ok bool) {
	if strings.HasSuffix(string(sense), ".Chosen alternative") {
		sense = "Expansion.Substitution"
	}
	label, ok = labelsBySense[sense.Level(2)]
	return label, ok
}

// likeliest returns the label whose senses have the most probability between
// them, and the likeliest of those senses. The senses come likeliest first.
func likeliest(probabilities []data.SenseProbability) (label string, sense data.Sense) {
	sums := map[string]float64{}
	for _, p := range probabilities {
		if l, ok := Label(p.Sense); ok {
			sums[l] += p.Probability
		}
	}
	label, most := commonestLabel, 0.0
	for _, p := range probabilities {
		if l, _ := Label(p.Sense); sums[l] > most {
			label, sense, most = l, p.Sense, sums[l]
		}
	}
	return label, sense
}
