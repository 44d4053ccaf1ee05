package scorer

import (
	"fmt"
	"slices"

	"github.com/hence/hence/data"
)

// SenseOnly holds the accuracies of senses on gold arguments. Any gold sense is right.
type SenseOnly struct {
	All         Accuracy `json:"all"`
	Explicit    Accuracy `json:"explicit"`
	NonExplicit Accuracy `json:"non_explicit"`

	// Implicit covers relations of type Implicit alone, under each usual set of
	// labels that the senses are fine enough for.
	Implicit []LabelSet `json:"implicit"`
}

// Accuracy is the share of gold relations that were given a right sense.
type Accuracy struct {
	Relations int   `json:"relations"`
	Accuracy  Ratio `json:"accuracy"`
	MacroF1   Ratio `json:"macro_f1"`
}

// LabelSet is the accuracy over the relations that have one of a set's labels in gold.
type LabelSet struct {
	Ways   int    `json:"ways"`
	Labels string `json:"labels"`
	Accuracy
}

// The level-2 senses that are common enough among implicit relations.
var (
	elevenOfPDTB2 = []data.Sense{
		"Temporal.Asynchronous", "Temporal.Synchrony", "Contingency.Cause", "Contingency.Pragmatic cause",
		"Comparison.Contrast", "Comparison.Concession", "Expansion.Conjunction", "Expansion.Instantiation",
		"Expansion.Restatement", "Expansion.Alternative", "Expansion.List",
	}
	fourteenOfPDTB3 = []data.Sense{
		"Temporal.Asynchronous", "Temporal.Synchronous", "Contingency.Cause", "Contingency.Cause+Belief",
		"Contingency.Condition", "Contingency.Purpose", "Comparison.Contrast", "Comparison.Concession",
		"Expansion.Conjunction", "Expansion.Equivalence", "Expansion.Instantiation", "Expansion.Level-of-detail",
		"Expansion.Manner", "Expansion.Substitution",
	}
)

// linkByID gives each system item the type and spans of the gold item with its ID.
func linkByID(documents []document, options Options) error {
	const remedy = "copy each ID from the task's input"
	unanswered, unknown := 0, 0
	for _, d := range documents {
		gold, err := byID(d.gold)
		if err != nil {
			return fmt.Errorf("gold: %w: the sense-only task needs an ID on every relation", err)
		}
		if _, err := byID(d.system); err != nil {
			return fmt.Errorf("system: %w: %s", err, remedy)
		}
		unanswered += len(d.gold)
		for _, it := range d.system {
			g := gold[it.relation.ID]
			if g == nil {
				unknown++
				continue
			}
			if len(it.arg2) > 0 && argumentsKey(it) != argumentsKey(g) {
				return fmt.Errorf("relation %d of %q has other arguments than in gold: %s, or score a parser's output without --senses-only", it.relation.ID, d.id, remedy)
			}
			answer := *g.relation
			answer.Confidence = it.relation.Confidence
			*it = item{&answer, g.explicit, it.senses, g.connective, g.arg1, g.arg2, nil}
			unanswered--
		}
	}
	if unanswered+unknown > 0 {
		options.warnf("%d gold IDs have no answer and count as missed; %d system IDs are not in gold and count as spurious", unanswered, unknown)
	}
	return nil
}

func byID(items []*item) (map[int]*item, error) {
	index := make(map[int]*item, len(items))
	for _, it := range items {
		if index[it.relation.ID] != nil {
			return nil, fmt.Errorf("two relations of %q have ID %d", it.relation.DocID, it.relation.ID)
		}
		index[it.relation.ID] = it
	}
	return index, nil
}

// labelling is one way to judge senses on gold arguments.
type labelling struct {
	figure
	holds   func(gold *item) bool
	labelOf func(data.Sense) data.Sense // "" for a sense outside the set
	set     LabelSet                    // for implicit relations
}

// labellings starts with one for each subset.
func labellings(senses senseScheme) (tasks []labelling) {
	for s, name := range SubsetNames {
		asIs := func(sense data.Sense) data.Sense { return sense }
		tasks = append(tasks, labelling{figure: figure{name, "senses"}, holds: subset(s).holds, labelOf: asIs})
	}
	add := func(name string, labels []data.Sense, scheme senseScheme) {
		tasks = append(tasks, labelling{
			figure: figure{"implicit", fmt.Sprintf("%d_way", len(labels))},
			holds:  func(gold *item) bool { return gold.relation.Type == data.Implicit },
			labelOf: func(sense data.Sense) data.Sense {
				if label := scheme.apply(sense); slices.Contains(labels, label) {
					return label
				}
				return ""
			},
			set: LabelSet{Ways: len(labels), Labels: name},
		})
	}
	add("level 1", data.Level1.Senses(), senseScheme{depth: 1})
	if senses.depth > 1 {
		add("PDTB-2 level 2", elevenOfPDTB2, senseScheme{depth: 2, convert: senses.inventory == data.PDTB3})
	}
	if senses.depth > 1 && senses.inventory == data.PDTB3 {
		add("PDTB-3 level 2", fourteenOfPDTB3, senseScheme{depth: 2})
	} else if senses.depth == fullDepth {
		withoutEntRel := slices.DeleteFunc(data.CoNLL.Senses(), func(s data.Sense) bool { return s == data.SenseEntRel })
		add("CoNLL without EntRel", withoutEntRel, senseScheme{depth: fullDepth, convert: true})
	}
	return tasks
}

// count skips the relations whose gold senses are all outside the set.
func (t labelling) count(documents ...document) map[data.Sense]Counts {
	labels := map[data.Sense]Counts{}
	for _, d := range documents {
		for _, l := range d.linkEqual(idKey)[:len(d.gold)] {
			if gold, system := t.labels(l); gold != "" && t.holds(l.gold) {
				addCell(labels, gold, system, 1)
			}
		}
	}
	return labels
}

// labels takes for gold's label the system's, if it has that one, and otherwise its first.
func (t labelling) labels(l link) (gold, system data.Sense) {
	if l.system != nil {
		system = t.labelOf(l.system.sense())
	}
	for _, sense := range l.gold.senses {
		if label := t.labelOf(sense); label != "" && (gold == "" || label == system) {
			gold = label
		}
	}
	return gold, system
}

func accuracyOf(labels map[data.Sense]Counts) Accuracy {
	var sum Counts
	for _, counts := range labels {
		sum.add(counts)
	}
	return Accuracy{sum.Gold, sum.Recall(), macro(labels, Counts.F1)}
}

func scoreSensesOnly(documents []document, senses senseScheme) *SenseOnly {
	result := new(SenseOnly)
	subsets := []*Accuracy{&result.All, &result.Explicit, &result.NonExplicit}
	for i, task := range labellings(senses) {
		task.set.Accuracy = accuracyOf(task.count(documents...))
		if i < len(subsets) {
			*subsets[i] = task.set.Accuracy
		} else {
			result.Implicit = append(result.Implicit, task.set)
		}
	}
	return result
}
