package crossarg

import (
	"slices"

	"github.com/hence/hence/data"
)

// Target is an implicit relation to infer.
type Target struct {
	Pair
	DocID string
	ID    int
	Gold  []data.Sense // those of its senses that are among Classes, for scoring only
}

// Targets returns the documents' implicit relations. One without a type counts if it has no connective.
func Targets(docs []*data.Document) (targets []Target) {
	for _, doc := range docs {
		for i := range doc.Relations {
			if r := &doc.Relations[i]; r.Type == data.Implicit || r.Type == "" && len(r.Connective.Tokens) == 0 {
				targets = append(targets, Target{PairOf(doc, r), doc.ID, r.ID, goldClasses(r)})
			}
		}
	}
	return targets
}

// Judged is an inferred sense beside the gold ones.
type Judged struct {
	Gold   []data.Sense // among Classes; never empty
	Sense  data.Sense   // empty without votes, which counts as wrong
	Across bool
}

func goldClasses(r *data.Relation) (classes []data.Sense) {
	for _, s := range r.Senses {
		if canonical, _ := data.ParseSense(string(s)); ClassOf(canonical) >= 0 {
			classes = append(classes, canonical.Level(1))
		}
	}
	return classes
}

// Right reports whether the sense is one of the gold ones.
func (j Judged) Right() bool { return slices.Contains(j.Gold, j.Sense) }

// Truth is the gold sense that the answer is held against: the first, unless it found another.
func (j Judged) Truth() data.Sense {
	if j.Right() {
		return j.Sense
	}
	return j.Gold[0]
}

// Scores are fractions of the relations.
type Scores struct {
	Relations int     `json:"relations"`
	Accuracy  float64 `json:"accuracy"`
	Majority  float64 `json:"majority"` // the accuracy of always giving the commonest class
	Coverage  float64 `json:"coverage"` // had any votes
	MacroF1   float64 `json:"macro_f1"` // over the four classes
}

// Score sums up the relations that keep accepts, or all if it is nil.
func Score(all []Judged, keep func(Judged) bool) (s Scores) {
	var right, truths, answers, listed perClass
	for _, j := range all {
		if keep != nil && !keep(j) {
			continue
		}
		s.Relations++
		for class, name := range Classes {
			count := func(counts *perClass, yes bool) {
				if yes {
					counts[class]++
				}
			}
			count(&right, j.Sense == name && j.Right())
			count(&truths, j.Truth() == name)
			count(&answers, j.Sense == name)
			count(&listed, slices.Contains(j.Gold, name))
		}
	}
	for class := range Classes {
		s.Accuracy += right[class]
		s.Coverage += answers[class]
		s.MacroF1 += 2 * right[class] / max(truths[class]+answers[class], 1) / float64(len(Classes))
	}
	n := float64(max(s.Relations, 1))
	s.Accuracy, s.Coverage, s.Majority = s.Accuracy/n, s.Coverage/n, slices.Max(listed[:])/n
	return s
}

// IsAcross accepts the relations whose arguments lie in different sentences.
func IsAcross(j Judged) bool { return j.Across }

// IsWithin accepts the others.
func IsWithin(j Judged) bool { return !j.Across }
