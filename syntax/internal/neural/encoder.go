package neural

import (
	"slices"

	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/vec"
)

const (
	gateCount = 3 // see vec.Cell
	maxLayers = 16
)

// Encoder is a stack of bidirectional LSTMs, whose outputs are summed.
type Encoder struct {
	layers [][2]*Dense // left to right, and right to left; each maps input and last output to gates
}

// NewEncoder returns an encoder with so many units in each direction. Both sizes must be Padded.
func (t *Trainer) NewEncoder(inputs, units, layers int) *Encoder {
	e := &Encoder{}
	for range layers {
		e.layers = append(e.layers, [2]*Dense{t.NewDense(inputs+units, gateCount*units), t.NewDense(inputs+units, gateCount*units)})
		inputs = 2 * units
	}
	return e
}

func (e *Encoder) units() int { return e.layers[0][0].Outputs() / gateCount }

// Outputs returns the length of an output row.
func (e *Encoder) Outputs() int { return 2 * e.units() }

// Put writes the encoder.
func (e *Encoder) Put(w *blob.Writer) {
	w.Int(len(e.layers))
	w.Int(e.units())
	for _, layer := range e.layers {
		layer[0].Put(w)
		layer[1].Put(w)
	}
}

// GetEncoder reads an encoder in place, which must take so many inputs.
func GetEncoder(r *blob.Reader, inputs int) *Encoder {
	layers, units := r.Count(), r.Int()
	r.Require(layers > 0 && layers <= maxLayers)
	e := &Encoder{layers: make([][2]*Dense, min(max(layers, 1), maxLayers))}
	for i := range e.layers {
		for direction := range 2 {
			e.layers[i][direction] = GetDense(r, inputs+units)
			r.Require(e.layers[i][direction].Outputs() == gateCount*units)
		}
		inputs = 2 * units
	}
	return e
}

type sequence struct{ start, length int }

// row returns where a direction is after so many steps.
func (s sequence) row(direction, step int) int {
	if direction == 0 {
		return s.start + step
	}
	return s.start + s.length - 1 - step
}

// Pass is the working memory of an encoder. The zero value serves for
// prediction; NewPass makes one that can go backward too.
type Pass struct {
	sequences []sequence // longest first, so that those still running are a prefix
	running   []int      // how many sequences reach each step
	traces    []trace    // one for each layer in training, or else one for all
	sum       vec.Matrix
	inputs    []int16
	zeros     []float32

	dropouts []*Dropout // on the input of each layer but the first
	backward
}

// trace is what a layer computed. The rows of gates and cells are in order of step,
// then of sequence; in prediction, each step overwrites the one before.
type trace struct {
	x, out       vec.Matrix
	gates, cells [2]vec.Matrix
}

// NewPass returns working memory for training e.
func (t *Trainer) NewPass(e *Encoder, dropout float64) *Pass {
	p := &Pass{traces: make([]trace, len(e.layers)), dropouts: make([]*Dropout, len(e.layers))}
	for i := 1; i < len(e.layers); i++ {
		p.dropouts[i] = t.NewDropout(dropout, e.Outputs())
	}
	return p
}

func (p *Pass) training() bool { return p.dropouts != nil }

// Forward encodes a batch of sequences, whose rows lie end to end in x. The
// result has the same order, and lasts until the pass is used again.
func (e *Encoder) Forward(p *Pass, x vec.Matrix, lengths []int) vec.Matrix {
	p.schedule(lengths)
	p.zeros = Resize(p.zeros, e.units())
	if p.traces == nil {
		p.traces = make([]trace, 1)
	}
	p.sum.Resize(x.Rows, e.Outputs())
	for i, layer := range e.layers {
		t := &p.traces[i%len(p.traces)]
		switch {
		case i == 0:
			t.x = x
		case p.training():
			t.x.Resize(x.Rows, e.Outputs())
			copy(t.x.Data, p.sum.Data)
			p.dropouts[i].Forward(t.x)
		default:
			t.x = p.sum
		}
		t.out.Resize(x.Rows, e.Outputs())
		p.sweep(layer[0], t, 0)
		p.sweep(layer[1], t, 1)
		if i == 0 {
			copy(p.sum.Data, t.out.Data)
		} else {
			vec.Add(p.sum.Data, t.out.Data)
		}
	}
	return p.sum
}

func (p *Pass) schedule(lengths []int) {
	p.sequences, p.running = p.sequences[:0], p.running[:0]
	start := 0
	for _, length := range lengths {
		p.sequences = append(p.sequences, sequence{start, length})
		start += length
	}
	slices.SortStableFunc(p.sequences, func(a, b sequence) int { return b.length - a.length })
	for n := len(p.sequences); n > 0; n-- {
		for len(p.running) < p.sequences[n-1].length {
			p.running = append(p.running, n)
		}
	}
}

// sweep runs one direction of one layer over all the sequences at once.
func (p *Pass) sweep(d *Dense, t *trace, direction int) {
	units, width, rows := len(p.zeros), d.Inputs(), len(p.sequences)
	p.inputs = Resize(p.inputs, rows*width)
	clear(p.inputs)
	if p.training() {
		rows = t.x.Rows
	}
	gates, cells, out := &t.gates[direction], &t.cells[direction], t.out.ColRange(direction*units, units)
	gates.Resize(rows, gateCount*units)
	cells.Resize(rows, units)
	first, previous := 0, 0
	for step, n := range p.running {
		for i, s := range p.sequences[:n] {
			vec.Quantize(p.inputs[i*width:], t.x.Row(s.row(direction, step)))
			if step > 0 {
				vec.Quantize(p.inputs[i*width+t.x.Cols:], out.Row(s.row(direction, step-1)))
			}
		}
		vec.Affine(gates.RowRange(first, n), p.inputs, d.packed, d.bias)
		for i, s := range p.sequences[:n] {
			before := p.zeros
			if step > 0 {
				before = cells.Row(previous + i)
			}
			vec.Cell(out.Row(s.row(direction, step)), cells.Row(first+i), before, gates.Row(first+i))
		}
		if p.training() {
			previous, first = first, first+n
		}
	}
}
