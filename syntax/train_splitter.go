package syntax

import (
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/ml/nn"
)

const (
	maxSplitterEpochs = 8
	splitterDropout   = 0.1
	tagWeight         = 0.1 // guessing tags as well teaches the splitter what a clause is
	runOnShare        = 0.1 // of paragraph breaks that are hidden
)

// splitterLearner learns on the parser's embedding, which stays as it is.
type splitterLearner struct {
	splitter
	splitterDesign
	corpus     *corpus
	embedding  *embedding
	tagger     *nn.Linear // nil if the corpus has no tags
	parameters *nn.Parameters
	cache      cache
}

func (l *splitterLearner) groups() []nn.Group {
	return []nn.Group{{Parameters: l.parameters, LearningRate: l.learningRate, WeightDecay: 0.05}}
}

// splitterDesign is the size of a splitter, and how fast it learns.
type splitterDesign struct {
	units, layers, classes int
	learningRate           float64
}

func (t *training) newSplitterLearner(e *embedding, design splitterDesign) *splitterLearner {
	set := &nn.Parameters{Rand: t.rng}
	l := &splitterLearner{splitterDesign: design, corpus: t.corpus, embedding: e, parameters: set}
	l.encoder = set.NewLSTM("encoder", e.width, design.units, design.layers, splitterDropout)
	l.output = set.NewLinear("output", l.encoder.Outputs(), nn.Padded(design.classes), 1)
	if tags := len(t.tags.items); tags > 0 {
		l.tagger = set.NewLinear("tagger", l.encoder.Outputs(), nn.Padded(tags), 1)
	}
	return l
}

func (t *training) trainSplitter(e *embedding) *splitter {
	l := t.newSplitterLearner(e, splitterDesign{units: 32, layers: 1, classes: 2, learningRate: 0.005})
	t.fit("splitter", l, min(t.Epochs, maxSplitterEpochs), t.drawWindows)
	return &l.splitter
}

func (t *training) drawWindows() [][]word {
	var words []word
	var starts []int
	for i, s := range t.sentences {
		if i == 0 || s.newParagraph && t.rng.Float64() >= runOnShare {
			starts = append(starts, len(words))
		}
		words = append(words, t.variant(s)...)
	}
	return windowsOf(words, starts)
}

// windowsOf cuts paragraphs as a splitter reads them.
func windowsOf(words []word, paragraphStarts []int) (sequences [][]word) {
	bounds := append(slices.Clone(paragraphStarts), len(words))
	for i, start := range paragraphStarts {
		for _, w := range appendWindows(nil, data.Range{Start: start, End: bounds[i+1]}) {
			sequences = append(sequences, words[w.read.Start:w.read.End])
		}
	}
	return sequences
}

func (l *splitterLearner) learn(g *nn.Graph, words []word, lengths []int) (loss float64) {
	x := g.New(len(words), l.embedding.width)
	for i, w := range words {
		copy(x.Row(i), l.cache.vector(l.embedding, l.corpus.forms.items[w.form]))
	}
	encoded := l.encoder.Forward(g, g.Dropout(x, splitterDropout), lengths)
	scores, first := l.output.Forward(g, encoded), 0
	for _, n := range lengths {
		for i := first; i < first+n-1; i++ { // the last token read is never decided on
			loss += learnClass(g, scores, i, l.classes, words[i].ending, 1)
		}
		first += n
	}
	if l.tagger != nil {
		tags := l.tagger.Forward(g, encoded)
		for i, w := range words {
			learnClass(g, tags, i, len(l.corpus.tags.items), w.tag, tagWeight)
		}
	}
	return loss
}
