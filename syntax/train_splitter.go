package syntax

import (
	"github.com/hence/hence/internal/vec"
	"github.com/hence/hence/syntax/internal/neural"
)

const (
	splitterUnits     = 32
	maxSplitterEpochs = 8
	splitterDropout   = 0.1
	tagWeight         = 0.1 // guessing tags as well teaches the splitter what a clause is
	runOnShare        = 0.1 // of paragraph breaks that are hidden
)

// splitterLearner learns on the parser's embedding, which stays as it is.
type splitterLearner struct {
	*neural.Trainer
	encoder *neural.Encoder
	ends    *neural.Dense
	tagger  *neural.Dense
	tags    int
	vectors vec.Matrix // of each form
	pass    *neural.Pass
	dropout *neural.Dropout

	x, dEncoded          vec.Matrix
	endScores, tagScores neural.Result
}

func (t *training) trainSplitter(e *embedding) *splitter {
	trainer := &neural.Trainer{Rand: t.rng, Rate: 0.005, Decay: 0.05}
	encoder := trainer.NewEncoder(e.width, splitterUnits, 1)
	l := &splitterLearner{
		Trainer: trainer, encoder: encoder, tags: len(t.tags.items),
		ends:    trainer.NewDense(encoder.Outputs(), neural.Padded(splitClasses)),
		tagger:  trainer.NewDense(encoder.Outputs(), neural.Padded(len(t.tags.items))),
		vectors: vec.NewMatrix(len(t.forms.items), e.width),
		pass:    trainer.NewPass(encoder, splitterDropout),
		dropout: trainer.NewDropout(splitterDropout, e.width),
	}
	for i, f := range t.forms.items {
		e.embed(l.vectors.Row(i), f)
	}
	t.fit("splitter", l, min(t.Epochs, maxSplitterEpochs), t.drawWindows)
	return &splitter{encoder, l.ends}
}

func (t *training) drawWindows() (sequences [][]word) {
	var words []word
	var starts []int
	for i, s := range t.sentences {
		if i == 0 || s.newParagraph && t.rng.Float64() >= runOnShare {
			starts = append(starts, len(words))
		}
		words = append(words, t.variant(s)...)
	}
	for _, paragraph := range rangesFrom(starts, len(words)) {
		for _, w := range appendWindows(nil, paragraph) {
			sequences = append(sequences, words[w.read.Start:w.read.End])
		}
	}
	return sequences
}

func (l *splitterLearner) learn(words []word, lengths []int) (loss float64) {
	l.x.Resize(len(words), l.vectors.Cols)
	for i, w := range words {
		copy(l.x.Row(i), l.vectors.Row(w.form))
	}
	l.dropout.Forward(l.x)
	encoded := l.encoder.Forward(l.pass, l.x, lengths)
	l.ends.Forward(&l.endScores, encoded)
	l.tagger.Forward(&l.tagScores, encoded)
	for i, w := range words {
		ends, tags, class := l.endScores.Row(i), l.tagScores.Row(i), goesOn
		if w.last {
			class = endsSentence
		}
		loss += neural.CrossEntropy(ends[:splitClasses], class)
		neural.CrossEntropy(tags[:l.tags], w.tag)
		clear(ends[splitClasses:])
		clear(tags[l.tags:])
		for j := range tags {
			tags[j] *= tagWeight
		}
	}
	row := -1
	for _, n := range lengths {
		row += n
		clear(l.endScores.Row(row)) // the last token read is never decided on
	}
	neural.Zero(&l.dEncoded, encoded.Rows, encoded.Cols)
	l.ends.Backward(l.dEncoded, encoded, l.endScores.Matrix)
	l.tagger.Backward(l.dEncoded, encoded, l.tagScores.Matrix)
	l.encoder.Backward(l.pass, l.dEncoded)
	return loss
}
