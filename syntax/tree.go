package syntax

import (
	"github.com/hence/hence/internal/ml/kernel"
)

// chart finds the best projective tree with one root, by Eisner's algorithm.
// Each table is indexed by two ends of a span, in the order that lets every
// search run along a row.
type chart struct {
	complete kernel.Matrix // [head][end]: the head with all its descendants on that side
	byEnd    kernel.Matrix // complete, transposed
	open     kernel.Matrix // [head][dependent]: their arc and all between them
	heads    []int
}

// bestTree returns each word's head, given a row of scores for each word. The
// root is its own head. The result is a tree whatever the scores are.
func (c *chart) bestTree(arcs kernel.Matrix) []int {
	n := arcs.Rows
	c.complete.Resize(n, n)
	c.byEnd.Resize(n, n)
	c.open.Resize(n, n)
	c.heads = kernel.Resize(c.heads, n)
	for i := range n {
		c.setComplete(i, i, 0)
	}
	for width := 1; width < n; width++ {
		for left, right := 0, width; right < n; left, right = left+1, right+1 {
			between := kernel.MaxSum(c.halves(left, right))
			c.open.Data[left*n+right] = between + arcs.Data[right*arcs.Stride+left]
			c.open.Data[right*n+left] = between + arcs.Data[left*arcs.Stride+right]
			c.setComplete(left, right, kernel.MaxSum(c.extensions(left, right, left+1, right+1)))
			c.setComplete(right, left, kernel.MaxSum(c.extensions(right, left, left, right)))
		}
	}
	root := 0
	asRoot := func(i int) float32 { return c.complete.Row(i)[0] + c.complete.Row(i)[n-1] + arcs.Row(i)[i] }
	for i := range n {
		if asRoot(i) > asRoot(root) {
			root = i
		}
	}
	c.heads[root] = root
	c.attach(root, 0)
	c.attach(root, n-1)
	return c.heads
}

func (c *chart) setComplete(head, end int, score float32) {
	n := c.complete.Cols
	c.complete.Data[head*n+end], c.byEnd.Data[end*n+head] = score, score
}

// halves returns the scores on either side of each cut between two words.
func (c *chart) halves(left, right int) (a, b []float32) {
	n := c.complete.Cols
	return c.complete.Data[left*n+left : left*n+right], c.complete.Data[right*n+left+1:]
}

// extensions returns the scores on either side of each outermost dependent in a range.
func (c *chart) extensions(head, end, from, to int) (a, b []float32) {
	n := c.complete.Cols
	return c.open.Data[head*n+from : head*n+to], c.byEnd.Data[end*n+from:]
}

// attach reads the heads of a complete span back from the chart.
func (c *chart) attach(head, end int) {
	if head == end {
		return
	}
	from, to := head+1, end+1
	if end < head {
		from, to = end, head
	}
	dependent := from + argMaxSum(c.extensions(head, end, from, to))
	c.heads[dependent] = head
	left, right := min(head, dependent), max(head, dependent)
	cut := left + argMaxSum(c.halves(left, right))
	c.attach(left, cut)
	c.attach(right, cut+1)
	c.attach(dependent, end)
}

func argMaxSum(a, b []float32) int {
	best := 0
	for i := range a {
		if a[i]+b[i] > a[best]+b[best] {
			best = i
		}
	}
	return best
}
