package syntax

import (
	"math"
	"math/rand/v2"

	"github.com/hence/hence/internal/vec"
	"github.com/hence/hence/lexical"
	"github.com/hence/hence/syntax/internal/neural"
)

const (
	embeddingWidth = 96
	vectorScale    = 0.5 // the root mean square of a pretrained vector
	minWordCount   = 2   // for a word to learn a row of its own
	minFeatureUses = 4

	featureDropout = 0.15
	wordDropout    = 0.25
	unknownShare   = 0.1 // how often a word seen once is shown without its vector
)

// embeddingLearner learns the rows of an embedding, and a projection of the pretrained vectors.
type embeddingLearner struct {
	*embedding
	rng        *rand.Rand
	vectors    *lexical.Vectors
	forms      []formRows
	table      *neural.Table
	projection *neural.Dense

	// The last batch.
	pretrained vec.Matrix
	x          neural.Result
	uses       []rowUse
}

type formRows struct {
	word     int // -1 if unknown
	count    int // of the word
	features []int
}

type rowUse struct {
	token, row int
	scale      float32
}

func (t *training) newEmbeddingLearner(trainer *neural.Trainer, words *lexical.Words) *embeddingLearner {
	wordCounts, featureCounts := map[lexical.Key]int{}, map[lexical.Key]int{}
	for i, f := range t.forms.items {
		wordCounts[lexical.LowerKeyOf(f.word)] += t.counts[i]
		for _, key := range appendFeatures(nil, f, &words.Clusters) {
			featureCounts[key] += max(t.counts[i], 1)
		}
	}
	for _, key := range t.Vocabulary {
		wordCounts[key] += 0
	}
	var wordKeys, featureKeys []lexical.Key
	for key, count := range wordCounts {
		if vector, _ := words.Vector(key); vector != nil || count >= minWordCount {
			wordKeys = append(wordKeys, key)
		}
	}
	for key, count := range featureCounts {
		if count >= minFeatureUses {
			featureKeys = append(featureKeys, key)
		}
	}
	e := &embedding{clusters: words.Clusters, words: newKeySet(wordKeys), features: newKeySet(featureKeys), width: embeddingWidth}
	l := &embeddingLearner{
		embedding: e, rng: t.rng, vectors: &words.Vectors,
		table:      trainer.NewTable(len(wordKeys)+len(featureKeys), e.width),
		projection: trainer.NewDense(neural.Padded(max(1, words.Dimensions())), e.width),
	}
	for _, f := range t.forms.items {
		rows := formRows{word: -1, features: e.appendFeatureRows(nil, f)}
		if row, ok := e.wordRow(f.word); ok {
			rows.word, rows.count = row, wordCounts[e.words.keys[row]]
		}
		l.forms = append(l.forms, rows)
	}
	return l
}

// addPretrained adds a word's vector, if it has one, at a length that is the same for all.
func (l *embeddingLearner) addPretrained(dst []float32, row int) {
	values, _ := l.vectors.Vector(l.words.keys[row])
	squares := 1
	for _, value := range values {
		squares += int(value) * int(value)
	}
	vec.AxpyInt8(dst[:len(values)], values, float32(vectorScale*math.Sqrt(float64(len(values))/float64(squares))))
}

func (l *embeddingLearner) forward(words []word) vec.Matrix {
	neural.Zero(&l.pretrained, len(words), l.projection.Inputs())
	l.uses = l.uses[:0]
	for i, w := range words {
		f := &l.forms[w.form]
		if f.word >= 0 && l.rng.Float64()*float64(max(f.count, 1)) >= unknownShare {
			l.addPretrained(l.pretrained.Row(i), f.word)
			if f.count >= minWordCount {
				l.use(i, f.word, wordDropout)
			}
		}
		for _, row := range f.features {
			l.use(i, row, featureDropout)
		}
	}
	l.projection.Forward(&l.x, l.pretrained)
	for _, u := range l.uses {
		vec.Axpy(l.x.Row(u.token), l.table.Values.Row(u.row), u.scale)
	}
	return l.x.Matrix
}

func (l *embeddingLearner) use(token, row int, dropout float64) {
	if l.rng.Float64() >= dropout {
		l.uses = append(l.uses, rowUse{token, row, float32(1 / (1 - dropout))})
	}
}

func (l *embeddingLearner) backward(dx vec.Matrix) {
	l.projection.LearnWeights(l.pretrained, dx)
	for _, u := range l.uses {
		l.table.Learn(u.row, dx.Row(u.token), u.scale)
	}
}

// finish folds each word's projected vector into its row.
func (l *embeddingLearner) finish() *embedding {
	for row := range l.words.keys {
		neural.Zero(&l.pretrained, 1, l.projection.Inputs())
		l.addPretrained(l.pretrained.Data, row)
		l.projection.Forward(&l.x, l.pretrained)
		vec.Add(l.table.Values.Row(row), l.x.Data)
	}
	l.setRows(l.table.Values)
	return l.embedding
}
