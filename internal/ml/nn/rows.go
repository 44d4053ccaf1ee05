package nn

import "github.com/hence/hence/internal/ml/kernel"

// None stands for no row, in the lists that Gather takes.
const None = -1

// Gather returns a row for each entry of the lists, which are equally long:
// the sum of the rows of x that they name there.
func (g *Graph) Gather(x *Tensor, lists ...[]int) *Tensor {
	y := g.result(len(lists[0]), x.Cols, x)
	for i := range y.Rows {
		sum := y.Row(i)
		if row := lists[0][i]; row != None {
			copy(sum, x.Row(row))
		} else {
			clear(sum)
		}
		for _, list := range lists[1:] {
			if list[i] != None {
				kernel.Add(sum, x.Row(list[i]))
			}
		}
	}
	g.onBackward(y, func(dy kernel.Matrix) {
		dx := g.gradient(x)
		for i := range y.Rows {
			for _, list := range lists {
				if list[i] != None {
					kernel.Add(dx.Row(list[i]), dy.Row(i))
				}
			}
		}
	})
	return y
}

// RowUse adds Scale times a Row of a table to row To of a tensor.
type RowUse struct {
	To, Row int
	Scale   float32
}

// AddRows adds rows of a table to y and returns y, which no operation may have read yet.
func (g *Graph) AddRows(y *Tensor, table *Parameter, uses []RowUse) *Tensor {
	t := g.Use(table)
	for _, use := range uses {
		kernel.Axpy(y.Row(use.To), t.Row(use.Row), use.Scale)
	}
	if t.learns {
		y.learns = true
		g.onBackwardInPlace(y, func(dy kernel.Matrix) {
			for _, use := range uses {
				kernel.Axpy(t.gradient.Row(use.Row), dy.Row(use.To), use.Scale)
				g.gradients.usedRows[table] = append(g.gradients.usedRows[table], use.Row)
			}
		})
	}
	return y
}

// Rows returns a view of n rows of x, from the given one.
func (g *Graph) Rows(x *Tensor, from, n int) *Tensor {
	view := &Tensor{Matrix: x.RowRange(from, n), learns: x.learns}
	if x.learns {
		view.gradient = g.gradient(x).RowRange(from, n)
	}
	return view
}

// Columns returns a view of n columns of x, from the given one.
func (g *Graph) Columns(x *Tensor, from, n int) *Tensor {
	view := &Tensor{Matrix: x.ColRange(from, n), learns: x.learns}
	if x.learns {
		view.gradient = g.gradient(x).ColRange(from, n)
	}
	return view
}

// Mean returns, for each group of rows of x, their mean, or zeros for an empty group.
func (g *Graph) Mean(x *Tensor, groups [][]int) *Tensor {
	y := g.result(len(groups), x.Cols, x)
	for i, group := range groups {
		clear(y.Row(i))
		for _, row := range group {
			kernel.Axpy(y.Row(i), x.Row(row), 1/float32(len(group)))
		}
	}
	g.onBackward(y, func(dy kernel.Matrix) {
		dx := g.gradient(x)
		for i, group := range groups {
			for _, row := range group {
				kernel.Axpy(dx.Row(row), dy.Row(i), 1/float32(len(group)))
			}
		}
	})
	return y
}

// RunningSum returns, for each row of x, scale times the sum of the rows up to it.
func (g *Graph) RunningSum(x *Tensor, scale float32) *Tensor {
	y := g.result(x.Rows, x.Cols, x)
	for i := range y.Rows {
		kernel.ScaleShift(y.Row(i), x.Row(i), scale, 0)
		if i > 0 {
			kernel.Add(y.Row(i), y.Row(i-1))
		}
	}
	g.onBackward(y, func(dy kernel.Matrix) {
		dx := g.gradient(x)
		for i := y.Rows - 1; i >= 0; i-- {
			kernel.Axpy(dx.Row(i), dy.Row(i), scale)
			if i > 0 {
				kernel.Add(dy.Row(i-1), dy.Row(i))
			}
		}
	})
	return y
}

// Concat sets tensors with as many rows side by side.
func (g *Graph) Concat(xs ...*Tensor) *Tensor {
	cols := 0
	for _, x := range xs {
		cols += x.Cols
	}
	y := g.result(xs[0].Rows, cols, xs...)
	eachPart := func(whole kernel.Matrix, visit func(x *Tensor, part kernel.Matrix)) {
		from := 0
		for _, x := range xs {
			visit(x, whole.ColRange(from, x.Cols))
			from += x.Cols
		}
	}
	eachPart(y.Matrix, func(x *Tensor, part kernel.Matrix) {
		for i := range x.Rows {
			copy(part.Row(i), x.Row(i))
		}
	})
	g.onBackward(y, func(dy kernel.Matrix) {
		eachPart(dy, func(x *Tensor, part kernel.Matrix) { addRows(g.gradient(x), part) })
	})
	return y
}
