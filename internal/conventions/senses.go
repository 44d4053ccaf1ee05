package conventions

import (
	"slices"
	"sync"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/outline"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/internal/signal"
)

const (
	contrast          data.Sense = "Comparison.Contrast"
	negativeCondition data.Sense = "Contingency.Negative-condition.Arg1-as-negCond"
)

// inventory is all the senses of the kind that a model learned, since a manual's
// phrase may have one that the model never saw.
type inventory struct {
	classes *proposal.Classes
	place   map[data.Sense]int // of any sense: its own class, or else the first with the same CoNLL sense
	coarse  []data.Sense       // the CoNLL sense of each class
}

var inventories = func() map[data.Inventory]func() *inventory {
	all := map[data.Inventory]func() *inventory{}
	for _, name := range data.Inventories() {
		all[name] = sync.OnceValue(func() *inventory { return newInventory(name) })
	}
	return all
}()

func newInventory(name data.Inventory) *inventory {
	senses := name.Senses()
	v := &inventory{classes: proposal.NewClasses(senses), place: map[data.Sense]int{}}
	for _, s := range senses {
		coarse, _ := s.In(data.CoNLL)
		v.coarse = append(v.coarse, coarse)
	}
	for _, s := range slices.Concat(senses, data.PDTB3.Senses()) {
		coarse, _ := s.In(data.CoNLL)
		if v.place[s] = slices.Index(senses, s); v.place[s] < 0 {
			v.place[s] = slices.Index(v.coarse, coarse)
		}
	}
	return v
}

// giveSenses lets the model choose among the senses that the manual has for a
// signal. It has no say in their direction, which GDTB often has the wrong way round.
func (r *reading) giveSenses(p *proposal.Proposal, entry *signal.Entry) {
	const (
		doubt         = 0.15 // added to the model's probability, so that it cannot rule a sense out
		unlisted      = 0.03 // the chance of a sense that the entry lacks
		warningBoost  = 150
		contrastBoost = 8 // PDTB-2 calls Contrast most of what PDTB-3 calls Concession
	)
	v := inventories[r.training.Senses]()
	senses := make([]float32, len(v.coarse))
	for _, s := range entry.Senses {
		class := v.place[s.Sense]
		weight := s.Share * (doubt + v.mass(p, v.coarse[class]))
		if s.Sense == contrast && r.manual == PDTB2 && isConcessive(entry) {
			weight *= contrastBoost
		}
		if s.Sense == negativeCondition && r.warns(&p.Frame, entry) {
			weight *= warningBoost
		}
		senses[class] += weight
	}
	normalize(senses)
	for class, s := range v.classes.Senses {
		if s != data.SenseEntRel && s != data.SenseHypophora {
			senses[class] += unlisted / float32(len(senses))
		}
	}
	normalize(senses)
	p.Classes, p.Senses = v.classes, senses
}

// warns is true of "Hurry, or you will be late", and of "otherwise" before anything but a plain fact.
func (r *reading) warns(f *proposal.Frame, entry *signal.Entry) bool {
	hasModal := func(run data.Range) bool {
		return outline.Any(run, func(i int) bool { return r.doc.Tokens[i].Tag == "MD" })
	}
	commands := func(arg data.Span) bool { return r.doc.Tokens[arg.First()].Tag == "VB" }
	if entry.Senses[0].Sense == negativeCondition {
		return commands(f.Arg1) || commands(f.Arg2) || slices.ContainsFunc(slices.Concat(f.Arg1, f.Arg2), hasModal)
	}
	return commands(f.Arg1) && !commands(f.Arg2) && slices.ContainsFunc(f.Arg2, hasModal)
}

func isConcessive(entry *signal.Entry) bool {
	return entry.Senses[0].Sense.Level(2) == "Comparison.Concession"
}

// mass returns the probability that the model gives a CoNLL sense.
func (v *inventory) mass(p *proposal.Proposal, coarse data.Sense) (sum float32) {
	for i, probability := range p.Senses {
		if probability > 0.01 && v.coarse[v.place[p.Classes.Senses[i]]] == coarse {
			sum += probability
		}
	}
	return sum
}

func normalize(weights []float32) {
	var sum float32
	for _, w := range weights {
		sum += w
	}
	for i := range weights {
		weights[i] /= sum
	}
}
