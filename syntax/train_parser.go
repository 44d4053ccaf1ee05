package syntax

import (
	"github.com/hence/hence/internal/ml/nn"
	"github.com/hence/hence/lexical"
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
	parser
	embedding      *embeddingLearner
	layers, tables *nn.Parameters
}

func (l *parserLearner) groups() []nn.Group {
	const rate = 0.004
	return []nn.Group{
		{Parameters: l.layers, LearningRate: rate, WeightDecay: 0.04},
		{Parameters: l.tables, LearningRate: 2 * rate, WeightDecay: 0.02}, // most rows are seldom updated
	}
}

func (t *training) trainParser(words *lexical.Words) (*embedding, *parser) {
	layers, tables := &nn.Parameters{Rand: t.rng}, &nn.Parameters{}
	l := &parserLearner{layers: layers, tables: tables, embedding: t.newEmbeddingLearner(layers, tables, words)}
	encoder := layers.NewLSTM("encoder", embeddingWidth, parserUnits, parserLayers, parserDropout)
	l.parser = parser{
		tags: t.tags.items, labels: t.labels.items, encoder: encoder,
		roles:      layers.NewLinear("roles", encoder.Outputs(), nn.Padded(2*arcWidth+2*labelWidth+len(t.tags.items)), 1),
		seeker:     layers.NewLinear("seeker", arcWidth, nn.Padded(arcWidth+distances), 1),
		labeller:   layers.NewLinear("labeller", labelWidth, nn.Padded(len(t.labels.items)), 1),
		byDistance: layers.New("byDistance", distances, labelWidth, 0),
	}
	t.fit("parser", l, t.Epochs, func() (sequences [][]word) {
		for _, s := range t.sentences {
			if s.parsable() {
				sequences = append(sequences, t.variant(s))
			}
		}
		return sequences
	})
	return l.embedding.finish(), &l.parser
}

func (l *parserLearner) learn(g *nn.Graph, words []word, lengths []int) (loss float64) {
	x := g.Dropout(l.embedding.forward(g, words), parserDropout)
	r := l.findRoles(g, g.Dropout(l.encoder.Forward(g, x, lengths), parserDropout))
	var heads []int
	for _, n := range lengths {
		first := len(heads)
		arcs := r.arcs(g, first, n)
		for dependent, w := range words[first : first+n] {
			heads = append(heads, first+w.head)
			loss += learnClass(g, arcs, dependent, n, w.head, 1)
		}
	}
	labels := l.scoreLabels(g, r, heads)
	for i, w := range words {
		loss += learnClass(g, r.tags, i, len(l.tags), w.tag, 1)
		if heads[i] != i {
			loss += learnClass(g, labels, i, len(l.labels), w.label, 1)
		}
	}
	return loss
}
