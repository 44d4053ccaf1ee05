package syntax

import (
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/vec"
	"github.com/hence/hence/syntax/internal/neural"
)

const (
	maxSplitterEpochs = 8
	splitterDropout   = 0.1
	tagWeight         = 0.1 // guessing tags as well teaches the splitter what a clause is
	runOnShare        = 0.1 // of paragraph breaks that are hidden
)

// splitterLearner learns on the parser's embedding, which stays as it is.
type splitterLearner struct {
	*neural.Trainer
	splitter
	corpus    *corpus
	embedding *embedding
	classes   int
	tagger    *neural.Dense // nil if the corpus has no tags
	pass      *neural.Pass
	dropout   *neural.Dropout

	cache                cache
	x, dEncoded          vec.Matrix
	endScores, tagScores neural.Result
}

// splitterDesign is the size of a splitter, and how fast it learns.
type splitterDesign struct {
	units, layers, classes int
	learningRate           float64
}

func (t *training) newSplitterLearner(e *embedding, design splitterDesign) *splitterLearner {
	l := &splitterLearner{corpus: t.corpus, embedding: e, classes: design.classes}
	l.Trainer = &neural.Trainer{Rand: t.rng, Rate: design.learningRate, Decay: 0.05}
	l.encoder = l.NewEncoder(e.width, design.units, design.layers)
	l.output = l.NewDense(l.encoder.Outputs(), neural.Padded(design.classes))
	if tags := len(t.tags.items); tags > 0 {
		l.tagger = l.NewDense(l.encoder.Outputs(), neural.Padded(tags))
	}
	l.pass = l.NewPass(l.encoder, splitterDropout)
	l.dropout = l.NewDropout(splitterDropout, e.width)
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

func (l *splitterLearner) learn(words []word, lengths []int) (loss float64) {
	l.x.Resize(len(words), l.embedding.width)
	for i, w := range words {
		copy(l.x.Row(i), l.cache.vector(l.embedding, l.corpus.forms.items[w.form]))
	}
	l.dropout.Forward(l.x)
	encoded := l.encoder.Forward(l.pass, l.x, lengths)
	l.output.Forward(&l.endScores, encoded)
	for i, w := range words {
		scores := l.endScores.Row(i)
		loss += neural.CrossEntropy(scores[:l.classes], w.ending)
		clear(scores[l.classes:])
	}
	row := -1
	for _, n := range lengths {
		row += n
		clear(l.endScores.Row(row)) // the last token read is never decided on
	}
	neural.Zero(&l.dEncoded, encoded.Rows, encoded.Cols)
	l.output.Backward(l.dEncoded, encoded, l.endScores.Matrix)
	if l.tagger != nil {
		l.learnTags(words, encoded)
	}
	l.encoder.Backward(l.pass, l.dEncoded)
	return loss
}

func (l *splitterLearner) learnTags(words []word, encoded vec.Matrix) {
	tags := len(l.corpus.tags.items)
	l.tagger.Forward(&l.tagScores, encoded)
	for i, w := range words {
		scores := l.tagScores.Row(i)
		neural.CrossEntropy(scores[:tags], w.tag)
		clear(scores[tags:])
		for j := range scores {
			scores[j] *= tagWeight
		}
	}
	l.tagger.Backward(l.dEncoded, encoded, l.tagScores.Matrix)
}
