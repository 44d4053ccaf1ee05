package proposal

import (
	"cmp"
	"slices"

	"github.com/hence/hence/data"
)

// Classes are the senses that a classifier tells apart, with their places in
// each inventory. Make them once, when a model is opened.
type Classes struct {
	Senses   []data.Sense
	mergings map[data.Inventory]*merging
}

// NewClasses takes at least one sense, in the order of the classifier's probabilities.
func NewClasses(senses []data.Sense) *Classes {
	c := &Classes{Senses: senses, mergings: map[data.Inventory]*merging{}}
	for _, inventory := range data.Inventories() {
		c.mergings[inventory] = newMerging(senses, inventory)
	}
	return c
}

// Index returns the class of a sense, or -1.
func (c *Classes) Index(s data.Sense) int { return slices.Index(c.Senses, s) }

// merging sums the probabilities of classes into the senses of an inventory.
type merging struct {
	senses  []data.Sense
	outside []bool // for each of senses: the inventory has no place for it
	targets []int  // for each class
}

func newMerging(classes []data.Sense, inventory data.Inventory) *merging {
	m := new(merging)
	for _, class := range classes {
		target, ok := class.In(inventory)
		if !ok {
			target = class
		}
		if !slices.Contains(m.senses, target) {
			m.senses = append(m.senses, target)
			m.outside = append(m.outside, !ok)
		}
		m.targets = append(m.targets, slices.Index(m.senses, target))
	}
	return m
}

func (m *merging) sum(buffer, classes []float32) []float32 {
	sums := append(buffer[:0], make([]float32, len(m.senses))...)
	for class, p := range classes {
		sums[m.targets[class]] += p
	}
	return sums
}

// Likeliest returns the likeliest sense in an inventory. If the inventory has no
// place for it, it returns the class itself and false.
func (p *Proposal) Likeliest(inventory data.Inventory) (s data.Sense, probability float64, ok bool) {
	var buffer [64]float32
	m := p.Classes.mergings[inventory]
	sums := m.sum(buffer[:], p.Senses)
	best := 0
	for i, sum := range sums {
		if sum > sums[best] {
			best = i
		}
	}
	return m.senses[best], float64(sums[best]), !m.outside[best]
}

// finest returns the likeliest class among those that merge into a sense of an inventory.
func (p *Proposal) finest(s data.Sense, inventory data.Inventory) data.Sense {
	m, best := p.Classes.mergings[inventory], -1
	for class, probability := range p.Senses {
		if m.senses[m.targets[class]] == s && (best < 0 || probability > p.Senses[best]) {
			best = class
		}
	}
	return p.Classes.Senses[best]
}

// distribution returns the probability of each sense of an inventory, the likeliest first.
func (p *Proposal) distribution(inventory data.Inventory) (all []data.SenseProbability) {
	m := p.Classes.mergings[inventory]
	for i, sum := range m.sum(nil, p.Senses) {
		if !m.outside[i] {
			all = append(all, data.SenseProbability{Sense: m.senses[i], Probability: float64(sum)})
		}
	}
	slices.SortStableFunc(all, func(a, b data.SenseProbability) int { return cmp.Compare(b.Probability, a.Probability) })
	return all
}
