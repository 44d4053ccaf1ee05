package explicit

import "slices"

// synonyms pairs a PDTB-2 connective that a small corpus may lack with a
// commoner one that is used alike.
var synonyms = [][2]string{
	{"accordingly", "therefore"},
	{"afterward", "afterwards"},
	{"as an alternative", "alternatively"},
	{"by comparison", "on the other hand"},
	{"conversely", "on the other hand"},
	{"in sum", "in other words"},
	{"in turn", "then"},
	{"insofar as", "as long as"},
	{"likewise", "in addition"},
	{"meanwhile", "at the same time"},
	{"on the contrary", "on the other hand"},
	{"separately", "in addition"},
	{"similarly", "in addition"},
	{"thereafter", "later"},
}

// WithStandIns adds the common connectives that the training data lacks. The
// classifiers take each for a synonym that it has.
func (d *Detector) WithStandIns() *Detector {
	var unseen, standIns []string
	for _, pair := range synonyms {
		if !slices.Contains(d.phrases, pair[0]) && slices.Contains(d.phrases, pair[1]) {
			unseen, standIns = append(unseen, pair[0]), append(standIns, pair[1])
		}
	}
	return &Detector{newLexicon(wordList{d.phrases, d.modifiable, unseen, standIns}), d.classifier}
}
