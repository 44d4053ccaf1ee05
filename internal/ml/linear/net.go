package linear

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/hashtable"
	"github.com/hence/hence/internal/ml/kernel"
)

// layers is a net above its sparse features. The rows of the features that are
// present add up to one vector. In a linear model its first entries are the
// scores of the classes; otherwise it is a hidden layer.
type layers struct {
	classes int
	width   int
	bias    []float32 // width
	dense   []float32 // for each entry, a weight for each dense feature
	output  []float32 // for each class, a weight for each entry; empty in a linear model

	denseRows []float32 // see transposeDense
}

// score finishes the forward pass from the sum of the sparse rows, which it leaves activated.
func (l *layers) score(scores, sum, dense []float32) {
	kernel.Add(sum, l.bias)
	switch {
	case l.denseRows != nil:
		kernel.VecMat(sum, dense, l.denseRows)
	case len(l.output) == 0:
		addProducts(sum[:l.classes], l.dense, dense)
	default:
		addProducts(sum, l.dense, dense)
	}
	if len(l.output) == 0 {
		copy(scores, sum)
		return
	}
	kernel.ReLU(sum)
	kernel.MatVec(scores, l.output, sum)
}

// short is the length below which a call for a dot product costs more than a loop.
const short = 32

// transposeDense gives each of a few dense features a row, as the sparse ones have, which is faster to add.
func (l *layers) transposeDense() {
	features := len(l.dense) / max(l.width, 1)
	if features >= short {
		return
	}
	l.denseRows = make([]float32, features*l.width)
	for i := range l.denseRows {
		l.denseRows[i] = l.dense[i%l.width*features+i/l.width]
	}
}

// addProducts adds to each entry of sum the dot product of x and one row of m.
func addProducts(sum, m, x []float32) {
	for i := range sum {
		row := m[i*len(x):][:len(x)]
		if len(x) >= short {
			sum[i] += kernel.Dot(x, row)
			continue
		}
		for j, w := range row {
			sum[i] += float32(w * x[j])
		}
	}
}

// Net is a trained model, quantised to one byte a weight. It is immutable.
type Net struct {
	layers
	keys           hashtable.Perfect
	rows           []int8
	scale          float32 // of rows
	invTemperature float32 // 1 over the temperature at which the softmax of the scores is calibrated
	featureSize    int
}

// newNet quantises the weights of the keys, which have width each. It keeps at
// most limit keys, if that is not 0: those with the greatest importance.
func newNet(l layers, keys []Key, weights []float32, limit int, importance func(feature int) float32) *Net {
	kept := make([]int, len(keys))
	for i := range kept {
		kept[i] = i
	}
	if limit > 0 && len(kept) > limit {
		worth := make([]float32, len(keys))
		for i := range worth {
			worth[i] = importance(i)
		}
		slices.SortFunc(kept, func(a, b int) int { return cmp.Or(cmp.Compare(worth[b], worth[a]), cmp.Compare(a, b)) })
		kept = kept[:limit]
	}
	keptKeys := make([]Key, len(kept))
	for i, feature := range kept {
		keptKeys[i] = keys[feature]
	}
	table, rows := hashtable.NewPerfect(keptKeys)
	n := &Net{l, table, make([]int8, table.Rows()*l.width), kernel.Int8Scale(weights), 1, len(kept) + len(l.dense)/l.width}
	for i, feature := range kept {
		kernel.AppendInt8(n.rows[:rows[i]*l.width], weights[feature*l.width:][:l.width], n.scale)
	}
	n.transposeDense()
	return n
}

// Classes returns the number of scores that the net gives each candidate.
func (n *Net) Classes() int { return n.classes }

// Features returns the number of features, sparse and dense, that have weights.
func (n *Net) Features() int { return n.featureSize }

// DenseFeatures returns how many dense features every item must have.
func (n *Net) DenseFeatures() int { return len(n.dense) / n.width }

// DenseError reports an item with the wrong number of dense features. Scoring is
// too hot a path to return errors, so a Model panics with it: see Catch.
type DenseError struct{ Got, Want int }

func (e *DenseError) Error() string {
	return fmt.Sprintf("the feature groups give %d dense features, but there are weights for %d", e.Got, e.Want)
}

// Catch runs work, and returns the *DenseError that it panics with, if it does.
func Catch(work func()) (err error) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case *DenseError:
			err = value
		default:
			panic(value)
		}
	}()
	work()
	return nil
}

type scratch struct {
	vector Vector
	rows   []int32
	sum    []float32
}

var scratchPool = sync.Pool{New: func() any { return new(scratch) }}

// appendScores scores s.vector.
func (n *Net) appendScores(scores []float32, s *scratch) []float32 {
	dense := s.vector.Dense
	if n.featureSize == 0 {
		dense = nil // a net that never saw an item cannot know how many there are
	}
	if len(dense)*n.width != len(n.dense) {
		panic(&DenseError{Got: len(dense), Want: n.DenseFeatures()})
	}
	s.rows = n.keys.Find(s.rows, s.vector.Sparse)
	s.sum = slices.Grow(s.sum[:0], n.width)[:n.width]
	kernel.SumRowsInt8(s.sum, n.rows, s.rows, n.scale)
	scores = slices.Grow(scores, n.classes)[:len(scores)+n.classes]
	n.score(scores[len(scores)-n.classes:], s.sum, dense)
	return scores
}

// Normalize turns the scores of all outcomes of one example into probabilities.
func (n *Net) Normalize(scores []float32) { softmax(scores, n.invTemperature) }

func softmax(scores []float32, invTemperature float32) {
	if len(scores) == 0 {
		return
	}
	top := scores[kernel.ArgMax(scores)]
	var total float32
	for i, score := range scores {
		scores[i] = float32(math.Exp(float64((score - top) * invTemperature)))
		total += scores[i]
	}
	for i := range scores {
		scores[i] /= total
	}
}

func (n *Net) write(w *blob.Writer) {
	for _, size := range []int{n.classes, n.width, n.featureSize} {
		w.Int(size)
	}
	w.Float(float64(n.scale))
	w.Float(float64(n.invTemperature))
	blob.Put(w, n.bias)
	blob.Put(w, n.dense)
	blob.Put(w, n.output)
	n.keys.Write(w)
	blob.Put(w, n.rows)
}

func readNet(r *blob.Reader) *Net {
	n := &Net{layers: layers{classes: r.Int(), width: r.Int()}, featureSize: r.Int()}
	n.scale, n.invTemperature = float32(r.Float()), float32(r.Float())
	n.bias, n.dense, n.output = blob.Get[float32](r), blob.Get[float32](r), blob.Get[float32](r)
	n.keys, n.rows = hashtable.ReadPerfect(r), blob.Get[int8](r)
	r.Require(n.classes > 0 && n.width > 0 && n.width%lanes == 0)
	r.Require(len(n.output) == n.classes*n.width || len(n.output) == 0 && n.width >= n.classes)
	r.Require(len(n.bias) == n.width && len(n.rows) == n.keys.Rows()*n.width && len(n.dense)%max(n.width, 1) == 0)
	const largest = 1e6 // keeps every score finite
	for _, weights := range [][]float32{n.bias, n.dense, n.output, {n.scale, n.invTemperature}} {
		r.Require(!slices.ContainsFunc(weights, func(w float32) bool { return !(w > -largest && w < largest) }))
	}
	r.Require(n.invTemperature > 0)
	n.transposeDense()
	return n
}

// lanes is what a net's width is a multiple of, for the vector instructions.
const lanes = 8

func roundUp(n int) int { return (n + lanes - 1) / lanes * lanes }
