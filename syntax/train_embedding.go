package syntax

import (
	"math"
	"math/rand/v2"

	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/ml/nn"
	"github.com/hence/hence/lexical"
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
	table      *nn.Parameter
	projection *nn.Linear
}

type formRows struct {
	word     int // -1 if unknown
	count    int // of the word
	features []int
}

func (t *training) newEmbeddingLearner(layers, tables *nn.Parameters, words *lexical.Words) *embeddingLearner {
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
		table:      tables.New("rows", len(wordKeys)+len(featureKeys), e.width, 0),
		projection: layers.NewLinear("projection", max(1, words.Dimensions()), e.width, 1),
	}
	l.table.Sparse = true
	l.projection.Bias = nil // it would be lost for a word without a row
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
	kernel.AxpyInt8(dst[:len(values)], values, float32(vectorScale*math.Sqrt(float64(len(values))/float64(squares))))
}

func (l *embeddingLearner) forward(g *nn.Graph, words []word) *nn.Tensor {
	pretrained := g.New(len(words), l.projection.Inputs())
	var uses []nn.RowUse
	use := func(token, row int, dropout float64) {
		if l.rng.Float64() >= dropout {
			uses = append(uses, nn.RowUse{To: token, Row: row, Scale: float32(1 / (1 - dropout))})
		}
	}
	for i, w := range words {
		f := &l.forms[w.form]
		if f.word >= 0 && l.rng.Float64()*float64(max(f.count, 1)) >= unknownShare {
			l.addPretrained(pretrained.Row(i), f.word)
			if f.count >= minWordCount {
				use(i, f.word, wordDropout)
			}
		}
		for _, row := range f.features {
			use(i, row, featureDropout)
		}
	}
	return g.AddRows(l.projection.Forward(g, pretrained), l.table, uses)
}

// finish folds each word's projected vector into its row.
func (l *embeddingLearner) finish() *embedding {
	var g nn.Graph
	for row := range l.words.keys {
		pretrained := g.New(1, l.projection.Inputs())
		l.addPretrained(pretrained.Row(0), row)
		kernel.Add(l.table.Row(row), l.projection.Forward(&g, pretrained).Row(0))
		g.Reset()
	}
	l.setRows(l.table.Matrix)
	return l.embedding
}
