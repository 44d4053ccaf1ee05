package syntax

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/ml/nn"
	"github.com/hence/hence/lexical"
)

// DefaultEpochs is how often Train reads its data, unless told otherwise.
const DefaultEpochs = 30

// Options are the settings of Train. The zero value is ready to use.
type Options struct {
	Seed   uint64
	Epochs int // DefaultEpochs if 0

	// Vocabulary lists, by lexical.LowerKeyOf, the words whose vectors the model
	// keeps beside those of the training data. lexical.Words cannot list its own.
	Vocabulary []lexical.Key

	Progress func(Progress) // called after each epoch, unless nil
}

// Progress tells how far training has come.
type Progress struct {
	Stage         string // "parser", then "splitter", then "splitter of transcripts"
	Epoch, Epochs int
	Loss          float64 // for a token
}

// Train learns a model from documents with tags and Universal Dependencies.
// words may be nil. On one kind of processor, the same arguments give the same model.
// The result has no splitter of transcripts: WithTranscripts adds one.
func Train(docs []*data.Document, words *lexical.Words, options Options) (*Model, error) {
	if options.Epochs < 0 {
		return nil, fmt.Errorf("cannot train for %d epochs: give a positive number", options.Epochs)
	}
	c, err := newCorpus(docs)
	if err != nil {
		return nil, err
	}
	options.Epochs = cmp.Or(options.Epochs, DefaultEpochs)
	run := newTraining(c, options)
	m := &Model{}
	m.embedding, m.parser = run.trainParser(cmp.Or(words, &lexical.Words{}))
	m.splitter = run.trainSplitter(m.embedding)
	return Load(m.Bytes()) // leaves the optimiser's memory behind
}

type training struct {
	*corpus
	Options
	rng *rand.Rand
}

func newTraining(c *corpus, options Options) *training {
	return &training{c, options, rand.New(rand.NewPCG(options.Seed, 0))}
}

// learner is a network in training.
type learner interface {
	// learn takes the losses of a batch, and returns their sum.
	learn(g *nn.Graph, words []word, lengths []int) float64

	// groups returns its parameters, with their learning rates.
	groups() []nn.Group
}

// fit trains a learner on the sequences that draw returns for each epoch.
func (t *training) fit(stage string, l learner, epochs int, draw func() [][]word) {
	const unclipped = math.MaxFloat32
	optimiser := nn.NewAdamW(nn.Schedule{WarmUp: 0.02, Falling: 1}, unclipped, l.groups()...)
	gradients := optimiser.NewGradients()
	var g nn.Graph
	g.Learn(gradients, t.rng)
	for epoch := range epochs {
		batches := t.batches(draw())
		loss, tokens := 0.0, 0
		for n, sequences := range batches {
			words, lengths := slices.Concat(sequences...), make([]int, len(sequences))
			for i, sequence := range sequences {
				lengths[i] = len(sequence)
			}
			loss, tokens = loss+l.learn(&g, words, lengths), tokens+len(words)
			g.Backward()
			optimiser.Step((float64(epoch)+(float64(n)+0.5)/float64(len(batches)))/float64(epochs), gradients)
		}
		if t.Progress != nil {
			t.Progress(Progress{stage, epoch + 1, epochs, loss / float64(max(tokens, 1))})
		}
	}
}

// learnClass takes the loss of one row, whose first columns score the classes.
func learnClass(g *nn.Graph, scores *nn.Tensor, row, classes, right int, weight float32) float64 {
	return g.CrossEntropy(scores, nn.Choice{Row: row, Options: classes}, weight, nn.Target{Option: right, Share: 1})
}

// batches deals sequences at random, but puts those of like length together, which is faster.
func (t *training) batches(sequences [][]word) [][][]word {
	const sortedTogether, stepTokens = 128, 640
	shuffle(t.rng, sequences)
	for pool := range slices.Chunk(sequences, sortedTogether) {
		slices.SortStableFunc(pool, func(a, b []word) int { return len(a) - len(b) })
	}
	batches := batch(sequences, stepTokens, func(s []word) int { return len(s) })
	shuffle(t.rng, batches)
	return batches
}

func shuffle[T any](rng *rand.Rand, s []T) {
	rng.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] })
}

// variant picks one of the ways in which a sentence may be given.
func (t *training) variant(s sentence) []word {
	switch draw := t.rng.Float64(); {
	case draw < 0.2:
		return s.joined
	case draw < 0.3:
		return s.spaced
	}
	return s.written
}
