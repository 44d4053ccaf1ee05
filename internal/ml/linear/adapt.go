package linear

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/parallel"
)

// Tuned finds a learning rate for each template. One rate cannot suit both
// the connective, which nearly settles the sense, and a bag of words, which
// mostly memorises. So it trains on part of the documents, finds the factor on
// each template's scores that fits the others best, and changes the template's
// learning rate by it. The model must be linear.
func (d Descent) Tuned(set *Set) Learner {
	d.rateFactors = d.tuneRates(set)
	return d
}

func (d Descent) tuneRates(set *Set) map[Key]float32 {
	const rounds, folds = 3, 2
	const leastFactor, greatestFactor, boldness = 0.35, 3, 1.5
	d.rateFactors = map[Key]float32{}
	for round := range rounds {
		shares := make([][]sharedExample, folds)
		templates := set.templates()
		parallel.For(folds, func(fold int) {
			heldOut := func(document int) bool { return (document>>round)%folds == fold }
			t, _ := d.train(set.Subset(func(document int) bool { return !heldOut(document) }))
			t.unstandardize(&t.layers)
			shares[fold] = t.share(set, heldOut, templates)
		})
		factors := maps.Clone(d.rateFactors)
		for i, factor := range fitFactors(slices.Concat(shares...), len(templates), d.Seed) {
			change := math.Pow(float64(min(max(factor, leastFactor), greatestFactor)), boldness)
			factors[templates[i]] = d.rateFactor(templates[i]) * float32(change)
		}
		d.rateFactors = factors
	}
	return d.rateFactors
}

func (s *Set) templates() []Key {
	seen := map[Key]bool{}
	for _, f := range s.features {
		seen[f.key&templateBits] = true
	}
	for _, g := range s.denseGroups {
		seen[g.template] = true
	}
	return slices.Sorted(maps.Keys(seen))
}

// sharedExample has what each template adds to the score of each outcome, and last what the bias does.
type sharedExample struct {
	shares []float32
	gold   []int
}

func (t *trainer) share(set *Set, wanted func(document int) bool, templates []Key) (examples []sharedExample) {
	rows := make(map[Key]int32, len(t.keys))
	for row, key := range t.keys {
		rows[key] = int32(row)
	}
	type place struct{ row, template int32 }
	places := make([]place, len(set.features))
	for i, f := range set.features {
		template, _ := slices.BinarySearch(templates, f.key&templateBits)
		places[i] = place{-1, int32(template)}
		if row, ok := rows[f.key]; ok {
			places[i].row = row
		}
	}
	for _, e := range set.examples {
		if !wanted(e.document) {
			continue
		}
		outcomes := len(e.candidates) * t.classes
		shares := make([]float32, (len(templates)+1)*outcomes)
		for i, c := range e.candidates {
			add := func(template int, row []float32, x float32) {
				for class, w := range row[:t.classes] {
					shares[template*outcomes+i*t.classes+class] += x * w
				}
			}
			for _, feature := range c.sparse {
				if p := places[feature]; p.row >= 0 {
					add(int(p.template), t.row(p.row), 1)
				}
			}
			at := 0
			for _, g := range set.denseGroups {
				template, _ := slices.BinarySearch(templates, g.template)
				for class := range t.classes {
					shares[template*outcomes+i*t.classes+class] += kernel.Dot(c.dense[at:g.end], t.dense[class*len(c.dense)+at:])
				}
				at = g.end
			}
			add(len(templates), t.bias, 1)
		}
		examples = append(examples, sharedExample{shares, e.gold})
	}
	return examples
}

// fitFactors weighs the templates so that the right outcomes are likeliest, drawn a little towards 1.
func fitFactors(examples []sharedExample, templates int, seed uint64) []float32 {
	const epochs, rate, pull = 3, 0.15, 3
	factors := slices.Repeat([]float32{1}, templates+1)
	history, gradient := slices.Repeat([]float32{0.1}, templates+1), make([]float32, templates+1)
	random := rand.New(rand.NewPCG(seed, 2))
	var errors []float32
	for epoch := range epochs {
		for i, next := range random.Perm(len(examples)) {
			e := &examples[next]
			errors = append(errors[:0], make([]float32, len(e.shares)/len(factors))...)
			kernel.VecMat(errors, factors, e.shares)
			toErrors(errors, e.gold)
			kernel.MatVec(gradient, e.shares, errors)
			step := rate * (1 - float32(epoch*len(examples)+i)/float32(epochs*len(examples)))
			for j, g := range gradient {
				g += pull * (factors[j] - 1) / float32(len(examples))
				history[j] += g * g
				factors[j] -= step * g / float32(math.Sqrt(float64(history[j])))
			}
		}
	}
	return factors[:templates]
}
