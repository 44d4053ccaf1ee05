package neural

import (
	"slices"

	"github.com/hence/hence/internal/vec"
)

// backward is the working memory of Encoder.Backward.
type backward struct {
	dx          vec.Matrix
	dOut, dCell vec.Matrix // carried from step to step, a row for each sequence
	joined      vec.Matrix // what each step took in: its input and the last output
	dStepInputs vec.Matrix
}

// Backward adds to the gradients of the encoder, given that of the last Forward's
// result, which it overwrites. It returns the gradient of the input.
func (e *Encoder) Backward(p *Pass, dSum vec.Matrix) vec.Matrix {
	for i, layer := range slices.Backward(e.layers) {
		t := &p.traces[i]
		Zero(&p.dx, t.x.Rows, t.x.Cols)
		for direction, d := range layer {
			p.sweepBack(d, t, direction, dSum)
			p.learn(d, t, direction)
		}
		if i > 0 {
			p.dropouts[i].Backward(p.dx)
			vec.Add(dSum.Data, p.dx.Data)
		}
	}
	return p.dx
}

// sweepBack replaces the activations of the gates by the gradients of their inputs.
func (p *Pass) sweepBack(d *Dense, t *trace, direction int, dSum vec.Matrix) {
	units, gates, cells := len(p.zeros), t.gates[direction], t.cells[direction]
	Zero(&p.dOut, len(p.sequences), units)
	Zero(&p.dCell, len(p.sequences), units)
	first := t.x.Rows
	for step, n := range slices.Backward(p.running) {
		first -= n
		for i, s := range p.sequences[:n] {
			before := p.zeros
			if step > 0 {
				before = cells.Row(first - p.running[step-1] + i)
			}
			vec.Add(p.dOut.Row(i), dSum.Row(s.row(direction, step))[direction*units:])
			cellBackward(gates.Row(first+i), p.dCell.Row(i), p.dOut.Row(i), cells.Row(first+i), before)
			clear(p.dOut.Row(i))
		}
		if step > 0 {
			vec.MulAdd(p.dOut.RowRange(0, n), gates.RowRange(first, n), d.weights.Values.ColRange(t.x.Cols, units))
		}
	}
}

func cellBackward(gates, dCell, dOut, after, before []float32) {
	n := len(dOut)
	forgets, candidates, outputs := gates[:n], gates[n:][:n], gates[2*n:][:n]
	dCell, after, before = dCell[:n], after[:n], before[:n]
	for i, dy := range dOut {
		forget, candidate, output := forgets[i], candidates[i], outputs[i]
		dy *= output
		dc := dCell[i] + dy
		dCell[i] = dc * forget
		dCandidate := dc - dCell[i]
		forgets[i] = dCandidate * forget * (before[i] - candidate)
		candidates[i] = dCandidate * (1 - candidate*candidate)
		outputs[i] = dy * after[i] * (1 - output)
	}
}

// learn passes the gradients of the gates on to the weights and the layer's input.
func (p *Pass) learn(d *Dense, t *trace, direction int) {
	units, dGates := len(p.zeros), t.gates[direction]
	Zero(&p.dStepInputs, t.x.Rows, t.x.Cols)
	vec.MulAdd(p.dStepInputs, dGates, d.weights.Values.ColRange(0, t.x.Cols))
	p.joined.Resize(t.x.Rows, d.Inputs())
	at := 0
	for step, n := range p.running {
		for _, s := range p.sequences[:n] {
			last := p.zeros
			if step > 0 {
				last = t.out.Row(s.row(direction, step-1))[direction*units:]
			}
			copy(p.joined.Row(at), t.x.Row(s.row(direction, step)))
			copy(p.joined.Row(at)[t.x.Cols:], last)
			vec.Add(p.dx.Row(s.row(direction, step)), p.dStepInputs.Row(at))
			at++
		}
	}
	d.Learn(p.joined, dGates)
}
