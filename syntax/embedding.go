package syntax

import (
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/lexical"
)

// embedding gives a form its vector: the sum of a row for the lower-cased word,
// which includes its pretrained vector, and a row for each feature.
type embedding struct {
	clusters        lexical.Clusters
	words, features keySet
	width           int
	scales          []float32
	rows            []int8 // those of words, then those of features
}

// wordRow finds a word, or else the last part of a compound.
func (e *embedding) wordRow(word string) (int, bool) {
	if row, ok := e.words.find(lexical.LowerKeyOf(word)); ok {
		return row, true
	}
	return e.words.find(lexical.LowerKeyOf(lastPart(lexical.Fold(word))))
}

func (e *embedding) appendFeatureRows(rows []int, f form) []int {
	var keys [16]lexical.Key
	for _, key := range appendFeatures(keys[:0], f, &e.clusters) {
		if row, ok := e.features.find(key); ok {
			rows = append(rows, len(e.words.keys)+row)
		}
	}
	return rows
}

func (e *embedding) embed(dst []float32, f form) {
	var memory [16]int
	rows := e.appendFeatureRows(memory[:0], f)
	if row, ok := e.wordRow(f.word); ok {
		rows = append(rows, row)
	}
	clear(dst)
	for _, row := range rows {
		kernel.AxpyInt8(dst, e.rows[row*e.width:], e.scales[row])
	}
}

// setRows quantises the learned rows.
func (e *embedding) setRows(learned kernel.Matrix) {
	for i := range learned.Rows {
		scale := kernel.Int8Scale(learned.Row(i))
		e.rows = kernel.AppendInt8(e.rows, learned.Row(i), scale)
		e.scales = append(e.scales, scale)
	}
}

func (e *embedding) put(w *blob.Writer) {
	blob.Put(w, lexical.NewWords(e.clusters, lexical.Vectors{}).Bytes())
	e.words.put(w)
	e.features.put(w)
	w.Int(e.width)
	blob.Put(w, e.scales)
	blob.Put(w, e.rows)
}

func getEmbedding(r *blob.Reader) *embedding {
	e := &embedding{}
	words, err := lexical.LoadWords(blob.Get[byte](r))
	if r.Require(err == nil); err == nil {
		e.clusters = words.Clusters
	}
	e.words, e.features, e.width = getKeySet(r), getKeySet(r), r.Int()
	e.scales, e.rows = blob.Get[float32](r), blob.Get[int8](r)
	r.Require(e.width > 0 && e.width <= maxWidth &&
		len(e.scales) == len(e.words.keys)+len(e.features.keys) && len(e.rows) == len(e.scales)*e.width)
	return e
}

const (
	maxWidth   = 1024
	cacheSlots = 1 << 13
)

// cache remembers the vectors of recent forms.
type cache struct {
	keys    [cacheSlots]lexical.Key
	vectors kernel.Matrix
}

func (c *cache) vector(e *embedding, f form) []float32 {
	if c.vectors.Rows == 0 {
		c.vectors = kernel.NewMatrix(cacheSlots, e.width)
	}
	key := lexical.KeyOf(f.word) + lexical.Key(f.spacing)
	slot := int(key % cacheSlots)
	if c.keys[slot] != key {
		c.keys[slot] = key
		e.embed(c.vectors.Row(slot), f)
	}
	return c.vectors.Row(slot)
}
