package linear

import (
	"math/rand/v2"
	"slices"
)

// Teaching learns from many examples that a better model labelled, and then goes on
// with the annotated ones. The first part is most of the work, and all folds share it.
type Teaching struct {
	Descent // Epochs and LearningRate are those of the model-labelled examples

	AnnotatedEpochs int
	AnnotatedRate   float32
}

// pupil is a net that has learned from the model-labelled examples of a set.
type pupil struct {
	Teaching
	trainer   *trainer
	annotated []example
	uses      []float32
}

// annotated returns the examples of the documents before the first model-labelled one. Features
// are numbered as they are met, so it can leave out the many that those documents lack.
func (s *Set) annotated(first int) *Set {
	subset := s.Subset(func(document int) bool { return document < first })
	if unmet := slices.IndexFunc(subset.features, func(f featureCount) bool { return f.occurrences == 0 }); unmet >= 0 {
		subset.features = subset.features[:unmet]
	}
	return subset
}

// tuned returns the teaching with the learning rates that a linear model finds best on a set.
func (t Teaching) tuned(set *Set) Teaching {
	linear := t.Descent
	linear.Hidden = 0
	t.rateFactors = linear.tuneRates(set)
	return t
}

// teach takes the documents numbered from first on for model-labelled.
func (t Teaching) teach(set *Set, first int) *pupil {
	trainer, examples := t.start(set)
	split, _ := slices.BinarySearchFunc(examples, first, func(e example, first int) int { return e.document - first })
	trainer.descend(examples[split:], t.Epochs, t.LearningRate)
	return &pupil{t, trainer, examples[:split], countUses(examples, len(trainer.keys))}
}

// fit goes on with the annotated documents that keep accepts, and leaves the pupil as it is.
func (p *pupil) fit(keep func(document int) bool) *Net {
	t := p.trainer.clone()
	examples := slices.DeleteFunc(slices.Clone(p.annotated), func(e example) bool { return !keep(e.document) })
	t.descend(examples, p.AnnotatedEpochs, p.AnnotatedRate)
	return t.finish(p.uses)
}

// clone keeps the sums of squared gradients, so that what is well learned moves little.
func (t *trainer) clone() *trainer {
	c := *t
	c.random, c.progress = rand.New(rand.NewPCG(t.Seed, 3)), progress{}
	for _, own := range []*[]float32{
		&c.weights, &c.bias, &c.dense, &c.output, &c.weightHistory, &c.denseHistory, &c.outputHistory, &c.gradient,
	} {
		*own = slices.Clone(*own)
	}
	return &c
}
