package nn

import "github.com/hence/hence/internal/ml/kernel"

// Arcs scores each row of keys for each row of queries: by their dot product, plus
// one of the query's biases, which is chosen by the way from the query to the key.
// A query has only its bias for its own row. classes holds the choice for each
// offset, with that for 0 in its middle.
func (g *Graph) Arcs(queries, biases, keys *Tensor, classes []uint8) *Tensor {
	y := g.result(queries.Rows, keys.Rows, queries, biases, keys)
	classesFrom := func(query int) []uint8 { return classes[len(classes)/2-query:][:keys.Rows] }
	for i := range y.Rows {
		scores, bias := y.Row(i), biases.Row(i)
		keys.MulVec(scores, queries.Row(i))
		scores[i] = 0
		for j, class := range classesFrom(i) {
			scores[j] += bias[class]
		}
	}
	g.onBackward(y, func(dy kernel.Matrix) {
		dQueries, dBiases, dKeys := g.gradient(queries), g.gradient(biases), g.gradient(keys)
		for i := range y.Rows {
			dScores, dBias := dy.Row(i), dBiases.Row(i)
			for j, class := range classesFrom(i) {
				dBias[class] += dScores[j]
			}
			dScores[i] = 0
		}
		kernel.Product(dQueries, dQueries, dy, keys.Matrix)
		kernel.TransposedProduct(dKeys, dKeys, dy, queries.Matrix)
	})
	return y
}
