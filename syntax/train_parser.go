package syntax

import (
	"github.com/hence/hence/internal/vec"
	"github.com/hence/hence/lexical"
	"github.com/hence/hence/syntax/internal/neural"
)

// The sizes are set by speed: half as many units again gain about a point of LAS, and take half as long again.
const (
	parserUnits   = 64
	parserLayers  = 3
	arcWidth      = 64
	labelWidth    = 64
	parserDropout = 0.2
	arcDropout    = 0.1
)

type parserLearner struct {
	*parser
	*neural.Trainer
	parserScratch
	embedding                      *embeddingLearner
	pass                           *neural.Pass
	distanceRows                   *neural.Parameter
	dropInput, dropOutput, dropArc *neural.Dropout

	heads                             []int
	dEncoded, dRoles, dSought, dPairs vec.Matrix
}

func (t *training) trainParser(words *lexical.Words) (*embedding, *parser) {
	trainer := &neural.Trainer{Rand: t.rng, Rate: 0.004, Decay: 0.04, TableRate: 2}
	l := &parserLearner{Trainer: trainer, embedding: t.newEmbeddingLearner(trainer, words), distanceRows: trainer.NewParameter(distances, labelWidth)}
	encoder := trainer.NewEncoder(embeddingWidth, parserUnits, parserLayers)
	l.parser = &parser{
		tags: t.tags.items, labels: t.labels.items, encoder: encoder,
		roles:      trainer.NewDense(encoder.Outputs(), 2*arcWidth+2*labelWidth+neural.Padded(len(t.tags.items))),
		seeker:     trainer.NewDense(arcWidth, arcWidth+distances),
		labeller:   trainer.NewDense(labelWidth, neural.Padded(len(t.labels.items))),
		byDistance: l.distanceRows.Values.Data,
	}
	l.pass = trainer.NewPass(encoder, parserDropout)
	l.dropInput = trainer.NewDropout(parserDropout, embeddingWidth)
	l.dropOutput = trainer.NewDropout(parserDropout, encoder.Outputs())
	l.dropArc = trainer.NewDropout(arcDropout, 2*arcWidth)
	t.fit("parser", l, t.Epochs, func() (sequences [][]word) {
		for _, s := range t.sentences {
			if s.parsable() {
				sequences = append(sequences, t.variant(s))
			}
		}
		return sequences
	})
	return l.embedding.finish(), l.parser
}

func (l *parserLearner) learn(words []word, lengths []int) float64 {
	x := l.embedding.forward(words)
	l.dropInput.Forward(x)
	encoded := l.encoder.Forward(l.pass, x, lengths)
	l.dropOutput.Forward(encoded)
	r := l.findRoles(&l.parserScratch, encoded, l.dropArc)

	neural.Zero(&l.dRoles, len(words), l.parser.roles.Outputs())
	dr := l.split(l.dRoles)
	loss := l.learnArcs(words, lengths, r, dr) + l.learnLabels(words, r, dr)
	for i, w := range words {
		copy(dr.tags.Row(i), r.tags.Row(i))
		loss += neural.CrossEntropy(dr.tags.Row(i), w.tag)
	}

	neural.Zero(&l.dEncoded, encoded.Rows, encoded.Cols)
	l.parser.roles.Backward(l.dEncoded, encoded, l.dRoles)
	l.dropOutput.Backward(l.dEncoded)
	dx := l.encoder.Backward(l.pass, l.dEncoded)
	l.dropInput.Backward(dx)
	l.embedding.backward(dx)
	return loss
}

// learnArcs also sets l.heads, to rows of the batch.
func (l *parserLearner) learnArcs(words []word, lengths []int, r, dr roles) (loss float64) {
	neural.Zero(&l.dSought, len(words), l.sought.Cols)
	l.heads = l.heads[:0]
	for _, n := range lengths {
		start := len(l.heads)
		sought, dSought, heads := l.sought.RowRange(start, n), l.dSought.RowRange(start, n), r.head.RowRange(start, n)
		scoreArcs(&l.arcs, sought, heads)
		for dependent, w := range words[start : start+n] {
			l.heads = append(l.heads, start+w.head)
			dScores, dByDistance := l.arcs.Row(dependent), dSought.Row(dependent)[arcWidth:]
			loss += neural.CrossEntropy(dScores, w.head)
			for head, d := range dScores {
				dByDistance[distanceClass(dependent, head)] += d
			}
			dScores[dependent] = 0
		}
		vec.MulAdd(dSought.ColRange(0, arcWidth), l.arcs, heads)
		vec.MulAddTransposed(dr.head.RowRange(start, n), l.arcs, sought.ColRange(0, arcWidth))
	}
	l.seeker.Backward(dr.dependent, r.dependent, l.dSought)
	l.dropArc.Backward(dr.arc)
	for i := range words {
		vec.KeepPositive(dr.arc.Row(i), r.arc.Row(i))
	}
	return loss
}

func (l *parserLearner) learnLabels(words []word, r, dr roles) (loss float64) {
	l.scoreLabels(&l.parserScratch, r, l.heads)
	for i, w := range words {
		scores, used := l.parserScratch.labels.Row(i), 0
		if l.heads[i] != i {
			used = len(l.parser.labels)
			loss += neural.CrossEntropy(scores[:used], w.label)
		}
		clear(scores[used:])
	}
	neural.Zero(&l.dPairs, len(words), labelWidth)
	l.labeller.Backward(l.dPairs, l.pairs, l.parserScratch.labels.Matrix)
	vec.KeepPositive(l.dPairs.Data, l.pairs.Data)
	for dependent, head := range l.heads {
		dPair := l.dPairs.Row(dependent)
		vec.Add(dr.labelDependent.Row(dependent), dPair)
		vec.Add(dr.labelHead.Row(head), dPair)
		vec.Add(l.distanceRows.Gradient.Row(distanceClass(dependent, head)), dPair)
	}
	return loss
}
