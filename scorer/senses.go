package scorer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hence/hence/data"
)

const fullDepth = 3

// senseScheme is the senses that one side uses, or that both are scored in.
type senseScheme struct {
	inventory data.Inventory // CoNLL, PDTB2 or PDTB3; empty when the senses would fit any
	depth     int            // levels of the hierarchy
	convert   bool           // whether senses are mapped to CoNLL's first
}

func (s senseScheme) String() string {
	name := map[data.Inventory]string{"": "CoNLL", data.CoNLL: "CoNLL", data.PDTB2: "PDTB-2", data.PDTB3: "PDTB-3"}[s.inventory]
	switch s.depth {
	case 1:
		return "level-1"
	case 2:
		return name + " level-2"
	}
	return name
}

func (s senseScheme) isCoNLL() bool {
	return s.depth == fullDepth && cmp.Or(s.inventory, data.CoNLL) == data.CoNLL
}

// labels lists the scheme's senses, some more than once when they are cut.
func (s senseScheme) labels() []data.Sense {
	labels := cmp.Or(s.inventory, data.CoNLL).Senses()
	for i, sense := range labels {
		labels[i] = sense.Level(s.depth)
	}
	return labels
}

func depthOf(sense data.Sense) int { return strings.Count(string(sense), ".") + 1 }

// schemeOf tells which senses a side uses, by those that only one inventory has.
func schemeOf(relations []data.Relation) senseScheme {
	uses, total := map[data.Sense]int{}, 0
	for i := range relations {
		if sense, known := data.ParseSense(string(relations[i].Sense())); known {
			uses[sense]++
			total++
		}
	}
	deepest, cutAt := 0, 0
	for sense := range uses {
		deepest = max(deepest, depthOf(sense))
		_, inPDTB2 := sense.In(data.PDTB2)
		if _, inPDTB3 := sense.In(data.PDTB3); !inPDTB2 && !inPDTB3 {
			cutAt = max(cutAt, depthOf(sense))
		}
	}
	scheme := senseScheme{depth: fullDepth}
	if cutAt > 0 && cutAt == deepest {
		scheme.depth = cutAt
	}
	fitting := func(inventory data.Inventory) (n int) {
		labels := senseScheme{inventory: inventory, depth: scheme.depth}.labels()
		for sense, count := range uses {
			n += count * one(slices.Contains(labels, sense))
		}
		return n
	}
	switch conll, pdtb2, pdtb3 := fitting(data.CoNLL), fitting(data.PDTB2), fitting(data.PDTB3); {
	case pdtb3 > pdtb2:
		scheme.inventory = data.PDTB3
	case 10*(pdtb2-conll) > total: // shared-task files keep a few PDTB-2 senses, such as Expansion.List
		scheme.inventory = data.PDTB2
	case pdtb2 > pdtb3:
		scheme.inventory = data.CoNLL
	}
	return scheme
}

// chooseSenses finds the finest scheme that all sides share and the options allow.
func chooseSenses(gold []data.Relation, systems [][]data.Relation, options Options) (senseScheme, error) {
	if i := slices.IndexFunc(gold, func(r data.Relation) bool { return r.Sense() == "" }); i >= 0 {
		return senseScheme{}, fmt.Errorf("gold relation %d of %q has no sense: give the annotated relations as gold", gold[i].ID, gold[i].DocID)
	}
	ofGold := schemeOf(gold)
	chosen := senseScheme{inventory: ofGold.inventory, depth: fullDepth}
	switch options.Senses {
	case data.CoNLL:
		chosen.inventory, chosen.convert = data.CoNLL, true
	case data.Level2:
		chosen.depth = 2
	case data.Level1:
		chosen.depth = 1
	}
	asked, other := chosen, ofGold
	for _, system := range systems {
		own, before := schemeOf(system), chosen
		chosen.depth = min(chosen.depth, own.depth)
		if chosen.inventory = cmp.Or(chosen.inventory, own.inventory); own.inventory != "" && own.inventory != chosen.inventory {
			chosen.inventory, chosen.convert = data.CoNLL, true
		}
		if chosen.depth != before.depth || chosen.convert != before.convert {
			other = own
		}
	}
	if (options.Senses == data.PDTB2 || options.Senses == data.PDTB3) &&
		(chosen.depth < fullDepth || cmp.Or(chosen.inventory, options.Senses) != options.Senses) {
		return chosen, fmt.Errorf("cannot score in %s senses: the finest that both sides have are %v senses", options.Senses, chosen)
	}
	if chosen.depth != asked.depth || chosen.convert != asked.convert {
		options.warnf("gold has %v senses and the system %v senses: both are scored in %v senses", ofGold, other, chosen)
	}
	if ofGold.depth < chosen.depth {
		options.warnf("no gold sense goes below level %d, so finer system senses count as wrong: --senses level%[1]d cuts them", ofGold.depth)
	}
	return chosen, nil
}

// apply maps a sense. One that has no place in the scheme stays as it is.
func (s senseScheme) apply(sense data.Sense) data.Sense {
	sense, _ = data.ParseSense(string(sense))
	if s.convert {
		sense = toCoNLL(sense)
	}
	if s.depth < fullDepth {
		return sense.Level(s.depth)
	}
	return sense
}

// toCoNLL also maps the level-2 senses whose children differ in CoNLL only below that level.
func toCoNLL(sense data.Sense) data.Sense {
	if mapped, ok := sense.In(data.CoNLL); ok {
		return mapped
	}
	if sense == "Contingency.Purpose" || strings.HasPrefix(string(sense), "Contingency.Cause+") {
		return "Contingency.Cause"
	}
	return sense
}

// items maps the senses of one side's relations.
func (s senseScheme) items(relations []data.Relation, side string, options Options) []item {
	items := make([]item, 0, len(relations))
	labels, foreign, dropped := s.labels(), tally{}, 0
	for i := range relations {
		r := &relations[i]
		if s.convert && r.Sense() == data.SenseHypophora {
			dropped++
			continue
		}
		it := item{relation: r, explicit: r.Type == data.Explicit, connective: r.Connective.Tokens, arg1: r.Arg1.Tokens, arg2: r.Arg2.Tokens}
		for _, sense := range r.Senses {
			it.senses = append(it.senses, s.apply(sense))
		}
		if side != "gold" && !slices.Contains(labels, it.sense()) {
			foreign[string(it.sense())]++
		}
		items = append(items, it)
	}
	if dropped > 0 {
		options.warnf("CoNLL has no Hypophora: %d such %s relations are left out", dropped, side)
	}
	if len(foreign) > 0 {
		options.warnf("system senses that are not %v senses: %v", s, foreign)
	}
	return items
}
