package neural

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/nn"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/internal/proposal"
)

// Options are the settings of Train.
type Options struct {
	Epochs       int     // DefaultEpochs if 0
	LearningRate float64 // at its peak; DefaultLearningRate if 0
	Seed         uint64
	Start        *Adapters              // to go on from; they must have been learned on the same encoder
	Units        map[string][]data.Unit // by document, for those that have them

	// Checkpoint is a file where the run is saved now and then, and when it is
	// interrupted. The same run resumes from it, with the same result.
	Checkpoint string
	Progress   func(step, steps int, left time.Duration)
}

// The usual settings.
const (
	DefaultEpochs       = 6
	DefaultLearningRate = 1e-3
)

const (
	batchSize      = 4 // windows
	defaultRank    = 16
	baseHidden     = 768 // the adapters of a wider encoder learn at a lower rate
	encoderDropout = 0.1
	weightDecay    = 0.02
	gradientClip   = 2
)

// training is a run. Its result does not depend on the number of threads: each
// window of a batch has its own gradients and random numbers.
type training struct {
	Options
	network
	adapters  *nn.Parameters
	plan      []plannedWindow
	steps     int
	optimiser *nn.AdamW
	gradients []*nn.Gradients
	graphs    chan *nn.Graph
	run       string // its fingerprint, if it has a checkpoint
}

type plannedWindow struct {
	example *example
	window
}

// Train learns from documents that have sentences and relations.
func Train(ctx context.Context, encoder *Encoder, docs []*data.Document, options Options) (*Adapters, error) {
	t, err := newTraining(encoder, docs, options)
	if err != nil {
		return nil, err
	}
	if err := t.resume(); err != nil {
		return nil, err
	}
	began, saved, first := time.Now(), time.Now(), t.optimiser.Done()
	for t.optimiser.Done() < t.steps {
		if ctx.Err() != nil {
			return nil, t.interrupted(context.Cause(ctx))
		}
		t.step()
		if done, steps := t.optimiser.Done(), t.steps; t.Progress != nil {
			t.Progress(done, steps, time.Since(began)/time.Duration(done-first)*time.Duration(steps-done))
		}
		if time.Since(saved) > checkpointInterval {
			if err := t.save(); err != nil {
				return nil, err
			}
			saved = time.Now()
		}
	}
	if err := t.save(); err != nil {
		return nil, err
	}
	var weights blob.Writer
	t.adapters.Write(&weights)
	t.set.Write(&weights)
	return newAdapters(t.labels, weights.Bytes())
}

func newTraining(encoder *Encoder, docs []*data.Document, options Options) (*training, error) {
	t := &training{Options: options}
	sizes, inventory := windowingFor(encoder.pretrained.Positions), proposal.InventoryOf(docs)
	examples := make([]*example, len(docs))
	for i, doc := range docs {
		if err := doc.CheckUnits(options.Units[doc.ID]); err != nil {
			return nil, err
		}
		examples[i] = newExample(newText(doc, encoder.tokenizer, sizes.stretch), inventory, options.Units[doc.ID])
	}
	l := labelsOf(examples)
	if len(l.Signalled)+len(l.Unsignalled) == 0 {
		return nil, errors.New("the training data has no relation with a sense to learn from")
	}
	draw := rand.New(rand.NewPCG(options.Seed, 0))
	t.buildNetwork(encoder, l, draw)
	for range cmp.Or(options.Epochs, DefaultEpochs) {
		t.plan = append(t.plan, epoch(examples, sizes, draw)...)
	}
	t.steps = (len(t.plan) + batchSize - 1) / batchSize
	learningRate := cmp.Or(options.LearningRate, DefaultLearningRate)
	adapterRate := learningRate * baseHidden / max(baseHidden, float64(t.encoder.Hidden))
	t.optimiser = nn.NewAdamW(nn.Schedule{WarmUp: 0.05, Falling: 0.8}, gradientClip,
		nn.Group{Parameters: t.adapters, LearningRate: adapterRate, WeightDecay: weightDecay},
		nn.Group{Parameters: t.set, LearningRate: learningRate, WeightDecay: weightDecay})
	for range batchSize {
		t.gradients = append(t.gradients, t.optimiser.NewGradients())
	}
	t.graphs = make(chan *nn.Graph, min(batchSize, runtime.GOMAXPROCS(0)))
	for range cap(t.graphs) {
		t.graphs <- &nn.Graph{Threads: func() int { return runtime.GOMAXPROCS(0) / batchSize }}
	}
	return t, nil
}

func (t *training) buildNetwork(encoder *Encoder, l *labels, draw *rand.Rand) {
	rank := defaultRank
	if t.Start != nil {
		rank = t.Start.rank()
	}
	t.adapters = &nn.Parameters{Rand: draw}
	t.network = network{
		tokenizer: encoder.tokenizer,
		encoder:   encoder.pretrained.Adapted(encoder.pretrained.NewAdapters(t.adapters, rank), encoder.sample()),
		cloze:     encoder.pretrained.Cloze(slotPieces(encoder.tokenizer)),
		heads:     newHeads(&nn.Parameters{Rand: draw}, encoder.pretrained.Hidden, l),
	}
	t.encoder.Dropout = encoderDropout
	if t.Start != nil {
		t.adapters.Restore(t.Start.encoder)
		t.set.Restore(t.Start.heads)
		start := newHeads(&nn.Parameters{}, t.encoder.Hidden, t.Start.labels)
		start.set.Restore(t.Start.heads)
		t.inheritLabels(start)
	}
}

// epoch returns all windows in a random order. They begin at other sentences each time.
func epoch(examples []*example, sizes windowing, draw *rand.Rand) (windows []plannedWindow) {
	sizes.context = 0 // context teaches nothing, and most of the core has enough before it
	for _, e := range examples {
		for w := range sizes.windows(e.text, sizes.size-draw.IntN(sizes.size*2/3)) {
			windows = append(windows, plannedWindow{e, w})
		}
	}
	draw.Shuffle(len(windows), func(i, j int) { windows[i], windows[j] = windows[j], windows[i] })
	return windows
}

func (t *training) step() {
	first := t.optimiser.Done() * batchSize
	batch := t.plan[first:min(first+batchSize, len(t.plan))]
	parallel.For(len(batch), func(i int) {
		g := <-t.graphs
		g.Learn(t.gradients[i], rand.New(rand.NewPCG(t.Seed, uint64(1+first+i))))
		t.takeLosses(g, batch[i].example, batch[i].window)
		g.Backward()
		t.graphs <- g
	})
	t.optimiser.Step((float64(t.optimiser.Done())+0.5)/float64(t.steps), t.gradients...)
}
