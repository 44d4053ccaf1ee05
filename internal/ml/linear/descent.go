package linear

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hence/hence/internal/ml/kernel"
)

// Descent learns to make the right outcomes of each example likely, by
// stochastic gradient descent with AdaGrad steps that shrink to nothing.
type Descent struct {
	Hidden       int // units in the hidden layer; 0 for a linear model
	Epochs       int
	LearningRate float32
	Damping      float32 // AdaGrad's starting sum; more of it slows rare features
	Dropout      float32 // share of the features that each step leaves out
	MinDocuments int     // a sparse feature must occur in so many
	MaxFeatures  int     // 0 for no limit
	Seed         uint64

	rateFactors map[Key]float32 // by template; see Tuned
}

// Fit implements Learner.
func (d Descent) Fit(set *Set) *Net {
	t, examples := d.train(set)
	return t.finish(countUses(examples, len(t.keys)))
}

// Guess implements Learner. It counts the features before pruning, which brings most sets to one size.
func (d Descent) Guess(train, test *Set) (outcomes []int, features int) {
	net := d.Fit(train)
	for _, e := range test.examples {
		outcomes = append(outcomes, kernel.ArgMax(test.scores(net, e)))
	}
	_, keys := train.renumber(d.frequentIn(train))
	return outcomes, len(keys) + train.denseWidth()
}

func (d Descent) train(set *Set) (*trainer, []example) {
	t, examples := d.start(set)
	t.descend(examples, d.Epochs, d.LearningRate)
	return t, examples
}

func (d Descent) frequentIn(set *Set) func(featureCount) bool {
	const fewDocuments = 10
	least := int32(d.MinDocuments)
	if n := len(set.examples); n == 0 || set.examples[n-1].document-set.examples[0].document < fewDocuments {
		least = 1
	}
	return func(f featureCount) bool { return f.documents >= least }
}

// start returns a trainer that has learned nothing, and the examples as it takes them.
func (d Descent) start(set *Set) (*trainer, []example) {
	keys, examples := set.compact(d.frequentIn(set))
	t := newTrainer(d, set.classes, len(keys), set.denseWidth())
	t.keys = keys
	for _, key := range keys {
		t.weightRates = append(t.weightRates, d.rateFactor(key))
	}
	for _, g := range set.denseGroups {
		t.denseRates = append(t.denseRates, d.rateFactor(g.template))
	}
	t.denseGroups, t.denseHistory = set.denseGroups, make([]float32, len(set.denseGroups))
	t.unstandardize = standardize(examples, set.denseGroups, set.denseWidth())
	return t, examples
}

func (t *trainer) descend(examples []example, epochs int, rate float32) {
	// A small set needs more epochs to get anywhere.
	const leastSteps, mostEpochs = 4000, 60
	epochs = max(epochs, min(leastSteps/(1+len(examples)), mostEpochs))
	steps := float32(epochs * len(examples))
	for epoch := range epochs {
		for i, next := range t.random.Perm(len(examples)) {
			t.step(&examples[next], rate*(1-float32(epoch*len(examples)+i)/steps))
		}
	}
}

func countUses(examples []example, features int) []float32 {
	uses := make([]float32, features)
	for _, e := range examples {
		for _, c := range e.candidates {
			for _, feature := range c.sparse {
				uses[feature]++
			}
		}
	}
	return uses
}

// finish ends the training, and keeps the MaxFeatures that matter most.
func (t *trainer) finish(uses []float32) *Net {
	t.unstandardize(&t.layers)
	return newNet(t.layers, t.keys, t.weights, t.MaxFeatures, func(feature int) float32 {
		row := t.row(int32(feature))
		return kernel.Dot(row, row) * float32(math.Sqrt(float64(uses[feature])))
	})
}

func (d Descent) rateFactor(feature Key) float32 {
	return cmp.Or(d.rateFactors[feature&templateBits], 1)
}

// negligible is a squared gradient that is not worth a step.
const negligible = 1e-5

type trainer struct {
	Descent
	layers
	random  *rand.Rand
	keys    []Key
	weights []float32

	denseGroups             []denseGroup
	weightRates, denseRates []float32 // factors on the rate, for each row and each dense group

	// Sums of squared gradients: for each row, each dense group and each class.
	weightHistory, denseHistory, outputHistory []float32
	biasHistory                                float32

	unstandardize func(*layers)
	gradient      []float32
	progress
}

// progress is the example in progress.
type progress struct {
	present [][]int32
	sums    []float32
	scores  []float32
	steps   []float32
}

func newTrainer(d Descent, classes, features, denseWidth int) *trainer {
	t := &trainer{Descent: d, random: rand.New(rand.NewPCG(d.Seed, 1))}
	t.classes, t.width = classes, roundUp(cmp.Or(d.Hidden, classes))
	t.weights, t.weightHistory = make([]float32, features*t.width), make([]float32, features)
	t.bias, t.gradient, t.dense = make([]float32, t.width), make([]float32, t.width), make([]float32, denseWidth*t.width)
	if d.Hidden == 0 {
		return t
	}
	// Rows start at zero, so that a rare feature stays small. The layer above breaks the symmetry.
	t.output, t.outputHistory = make([]float32, classes*t.width), make([]float32, classes)
	for i := range t.output {
		t.output[i] = float32(t.random.NormFloat64() / math.Sqrt(float64(t.width)))
	}
	for i := range t.bias {
		t.bias[i] = 0.1 * t.random.Float32()
	}
	return t
}

func (t *trainer) row(feature int32) []float32 { return t.weights[int(feature)*t.width:][:t.width] }

func (t *trainer) step(e *example, rate float32) {
	t.forward(e)
	if e.chances == nil {
		toErrors(t.scores, e.gold)
	} else {
		softmax(t.scores, 1)
		kernel.Axpy(t.scores, e.chances, -1)
	}
	for i := range e.candidates {
		if errors := t.scores[i*t.classes:][:t.classes]; kernel.Dot(errors, errors) > negligible {
			t.backward(errors, t.sums[i*t.width:][:t.width], t.present[i], e.candidates[i].dense, rate)
		}
	}
}

func (t *trainer) forward(e *example) {
	n := len(e.candidates)
	t.sums = slices.Grow(t.sums[:0], n*t.width)[:n*t.width]
	t.scores = slices.Grow(t.scores[:0], n*t.classes)[:n*t.classes]
	for len(t.present) < n {
		t.present = append(t.present, nil)
	}
	// All candidates lose the same features, or else the loss alone would tell them apart.
	salt, threshold := t.random.Uint64()|1, uint64(float64(t.Dropout)*(1<<32))
	for i, c := range e.candidates {
		present, kept := slices.Grow(t.present[i][:0], len(c.sparse))[:len(c.sparse)], 0
		for _, feature := range c.sparse {
			present[kept] = feature
			kept += int(Flag(Mix(salt, Key(feature))>>32 >= threshold))
		}
		t.present[i] = present[:kept]
		sum := t.sums[i*t.width:][:t.width]
		kernel.SumRows(sum, t.weights, t.present[i], 1/(1-t.Dropout))
		t.score(t.scores[i*t.classes:][:t.classes], sum, c.dense)
	}
}

func (t *trainer) backward(errors, sum []float32, present []int32, dense []float32, rate float32) {
	clear(t.gradient)
	if t.Hidden == 0 {
		copy(t.gradient, errors)
	} else {
		kernel.VecMat(t.gradient, errors, t.output)
		kernel.KeepPositive(t.gradient, sum)
		size := kernel.Dot(sum, sum)
		for class, e := range errors {
			kernel.Axpy(t.output[class*t.width:][:t.width], sum, e*t.stepSize(&t.outputHistory[class], e*e*size, rate))
		}
	}
	size := kernel.Dot(t.gradient, t.gradient)
	kernel.Axpy(t.bias, t.gradient, t.stepSize(&t.biasHistory, size, rate))
	for _, feature := range present {
		kernel.Axpy(t.row(feature), t.gradient, t.stepSize(&t.weightHistory[feature], size, rate*t.weightRates[feature]))
	}
	t.steps = append(t.steps[:0], dense...)
	start := 0
	for i, g := range t.denseGroups {
		if x := t.steps[start:g.end]; len(x) > 0 {
			kernel.Axpy(x, x, t.stepSize(&t.denseHistory[i], size*kernel.Dot(x, x), rate*t.denseRates[i])-1)
		}
		start = g.end
	}
	for i, g := range t.gradient {
		if g*g > negligible {
			kernel.Axpy(t.dense[i*len(dense):][:len(dense)], t.steps, g)
		}
	}
}

// stepSize records a squared gradient and returns the signed factor of its step.
func (t *trainer) stepSize(history *float32, squared, rate float32) float32 {
	*history += squared
	return -rate / float32(math.Sqrt(float64(*history+t.Damping)))
}

// toErrors turns scores into the gradient of the loss with respect to them.
func toErrors(scores []float32, gold []int) {
	softmax(scores, 1)
	right := mass(scores, gold)
	for _, outcome := range gold {
		scores[outcome] -= (scores[outcome] + 1e-9) / right
	}
}
