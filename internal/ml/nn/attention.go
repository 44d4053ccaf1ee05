package nn

import (
	"math"

	"github.com/hence/hence/internal/ml/kernel"
)

// queryBlock queries are scored at a time, so that their scores stay in the first cache.
const queryBlock = 16

// Attention is multi-head self-attention over one sequence. Each row of qkv
// holds the queries of all heads, then their keys, then their values.
func (g *Graph) Attention(qkv *Tensor, heads int) *Tensor {
	length, size := qkv.Rows, qkv.Cols/3/heads
	padded := (length + 15) &^ 15 // the products are fastest on whole vectors
	y := g.result(length, heads*size, qkv)
	g.split(heads, size+queryBlock, padded, func(from, to int, scratch kernel.Matrix) {
		for h := from; h < to; h++ {
			head, out := headOf(qkv.Matrix, h, size), y.ColRange(h*size, size)
			keys := transposed(scratch.RowRange(0, size), head.keys)
			for i := 0; i < length; i += queryBlock {
				rows := min(queryBlock, length-i)
				weights := attend(scratch.RowRange(size, rows), head.queries.RowRange(i, rows), keys, length)
				kernel.Product(out.RowRange(i, rows), kernel.Zeros(rows, size), weights, head.values)
			}
		}
	})
	g.onBackward(y, func(dy kernel.Matrix) {
		dqkv := g.gradient(qkv)
		g.split(heads, 2*size+2*length, padded, func(from, to int, scratch kernel.Matrix) {
			for h := from; h < to; h++ {
				headOf(qkv.Matrix, h, size).backward(headOf(dqkv, h, size), dy.ColRange(h*size, size), scratch)
			}
		})
	})
	return y
}

type head struct{ queries, keys, values kernel.Matrix }

func headOf(qkv kernel.Matrix, h, size int) head {
	third := qkv.Cols / 3
	return head{qkv.ColRange(h*size, size), qkv.ColRange(third+h*size, size), qkv.ColRange(2*third+h*size, size)}
}

// transposed fills dst with the transpose of x, and then with zeros.
func transposed(dst, x kernel.Matrix) kernel.Matrix {
	kernel.Transpose(dst.ColRange(0, x.Rows), x)
	for i := range dst.Rows {
		clear(dst.Row(i)[x.Rows:])
	}
	return dst
}

func scoreScale(size int) float32 { return float32(1 / math.Sqrt(float64(size))) }

// attend returns the weight that each query gives to each of so many keys, in the memory of scores.
func attend(scores, queries, transposedKeys kernel.Matrix, keys int) kernel.Matrix {
	kernel.Product(scores, kernel.Zeros(scores.Rows, scores.Cols), queries, transposedKeys)
	for i := range scores.Rows {
		row := scores.Row(i)
		for j := keys; j < len(row); j++ {
			row[j] = -math.MaxFloat32
		}
		kernel.Softmax(row, scoreScale(queries.Cols))
	}
	return scores.ColRange(0, keys)
}

// backward computes the weights again, which costs less than keeping them.
func (h head) backward(d head, dy, scratch kernel.Matrix) {
	length, size := dy.Rows, dy.Cols
	keys, values := transposed(scratch.RowRange(0, size), h.keys), transposed(scratch.RowRange(size, size), h.values)
	weights := attend(scratch.RowRange(2*size, length), h.queries, keys, length)
	kernel.TransposedProduct(d.values, d.values, weights, dy)

	dScores := scratch.RowRange(2*size+length, length)
	kernel.Product(dScores, kernel.Zeros(length, dScores.Cols), dy, values)
	dScores = dScores.ColRange(0, length)
	for i := range length {
		row, scale := dScores.Row(i), scoreScale(size)
		kernel.ScaleShift(row, row, scale, -scale*kernel.Dot(row, weights.Row(i)))
		kernel.Mul(row, row, weights.Row(i))
	}
	kernel.Product(d.queries, d.queries, dScores, h.keys)
	kernel.TransposedProduct(d.keys, d.keys, dScores, h.queries)
}
