package nn

import (
	"fmt"
	"slices"

	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/kernel"
)

// Gates is how many values an LSTM unit takes in: see kernel.Cell.
const Gates = 3

// LSTM is a stack of bidirectional LSTMs, whose outputs are summed.
type LSTM struct {
	Layers  []LSTMLayer
	Dropout float64 // in training, on the input of each layer but the first
}

// LSTMLayer has the left-to-right direction first.
type LSTMLayer struct {
	Input     Dense    // to the gates of both directions
	Recurrent [2]Dense // from a direction's last output to its gates; the bias is not used
}

// NewLSTM adds a stack with so many units in each direction.
func (s *Parameters) NewLSTM(name string, inputs, units, layers int, dropout float64) *LSTM {
	const gain = 0.7 // the two products add up
	l := &LSTM{Dropout: dropout}
	for i := range layers {
		prefix := fmt.Sprint(name, ".", i)
		l.Layers = append(l.Layers, LSTMLayer{s.NewLinear(prefix+".input", inputs, 2*Gates*units, gain), [2]Dense{
			s.NewLinear(prefix+".forward", units, Gates*units, gain),
			s.NewLinear(prefix+".backward", units, Gates*units, gain),
		}})
		inputs = 2 * units
	}
	return l
}

// Outputs returns the length of an output row.
func (l *LSTM) Outputs() int { return 2 * l.Layers[0].Recurrent[0].Inputs() }

// Write stores the stack in int8.
func (l *LSTM) Write(w *blob.Writer) {
	w.Int(len(l.Layers))
	w.Int(l.Outputs() / 2)
	for _, layer := range l.Layers {
		layer.Input.Write(w)
		layer.Recurrent[0].Write(w)
		layer.Recurrent[1].Write(w)
	}
}

// ReadLSTM reads the sizes of a stack that must take so many inputs, and has read read each layer.
func ReadLSTM(r *blob.Reader, inputs int, read func(r *blob.Reader, inputs, units int) LSTMLayer) *LSTM {
	const maxLayers = 16
	l, layers, units := &LSTM{}, r.Int(), r.Int()
	r.Require(layers > 0 && layers <= maxLayers)
	for range min(max(layers, 1), maxLayers) {
		l.Layers = append(l.Layers, read(r, inputs, units))
		inputs = 2 * units
	}
	return l
}

// ReadLSTMLayer uses a layer that LSTM.Write stored in place.
func ReadLSTMLayer(r *blob.Reader, inputs, units int) LSTMLayer {
	return LSTMLayer{ReadQuantized(r, inputs, 2*Gates*units), [2]Dense{
		ReadQuantized(r, units, Gates*units), ReadQuantized(r, units, Gates*units),
	}}
}

// Forward encodes a batch of sequences, whose rows lie end to end in x and in
// the result. A row's result does not depend on the other sequences.
func (l *LSTM) Forward(g *Graph, x *Tensor, lengths []int) *Tensor {
	return g.Scope(func() *Tensor {
		steps, rows, places := byStep(lengths)
		x = g.Gather(x, rows)
		sum := g.sweeps(l.Layers[0], x, steps)
		for _, layer := range l.Layers[1:] {
			out := g.sweeps(layer, g.Dropout(g.changeable(sum), l.Dropout), steps)
			next := g.AddTo(g.changeable(out), sum)
			g.Done(sum)
			sum = next
		}
		return g.Gather(sum, places)
	})
}

// changeable returns x for an operation in place: in training a copy, as the backward pass needs x as it is.
func (g *Graph) changeable(x *Tensor) *Tensor {
	if g.Training() {
		return g.Concat(x)
	}
	return x
}

// step is the rows that hold the same position of each sequence that is so long.
type step struct{ first, count int }

// byStep orders rows by position, and the longest sequence first, so that those
// still running are a prefix. It returns each new row's old one, and the reverse.
func byStep(lengths []int) (steps []step, rows, places []int) {
	sequences, total := make([]step, len(lengths)), 0
	for i, length := range lengths {
		sequences[i], total = step{total, length}, total+length
	}
	slices.SortStableFunc(sequences, func(a, b step) int { return b.count - a.count })
	rows, places = make([]int, 0, total), make([]int, total)
	for position := 0; len(rows) < total; position++ {
		for sequences[len(sequences)-1].count <= position {
			sequences = sequences[:len(sequences)-1]
		}
		steps = append(steps, step{len(rows), len(sequences)})
		for _, s := range sequences {
			places[s.first+position] = len(rows)
			rows = append(rows, s.first+position)
		}
	}
	return steps, rows, places
}

// sweeps runs both directions of a layer.
func (g *Graph) sweeps(layer LSTMLayer, x *Tensor, steps []step) *Tensor {
	gates, units := layer.Input.Forward(g, x), layer.Recurrent[0].Inputs()
	y, memories := g.result(x.Rows, 2*units, gates), g.result(x.Rows, 2*units)
	reversed := slices.Clone(steps)
	slices.Reverse(reversed)
	var sweeps [2]sweep
	for i, order := range [][]step{steps, reversed} {
		sweeps[i] = sweep{layer.Recurrent[i], order,
			gates.ColRange(i*Gates*units, Gates*units), y.ColRange(i*units, units), memories.ColRange(i*units, units)}
		sweeps[i].forward(g)
	}
	g.onBackward(y, func(dy kernel.Matrix) {
		for i := range sweeps {
			sweeps[i].backward(g, dy.ColRange(i*units, units))
		}
		addRows(g.gradient(gates), gates.Matrix)
	})
	g.Done(gates)
	g.Done(memories)
	return y
}

// sweep is one direction of one layer, over all the sequences at once.
type sweep struct {
	recurrent            Dense
	steps                []step
	gates, out, memories kernel.Matrix
}

// before returns the rows that a step goes on from. The step's further rows begin a sequence.
func (s *sweep) before(i int) step {
	if i == 0 {
		return step{}
	}
	return step{s.steps[i-1].first, min(s.steps[i-1].count, s.steps[i].count)}
}

func (s *sweep) memory(rows step, i int) []float32 {
	if i >= rows.count {
		return kernel.Zeros(1, s.memories.Cols).Data
	}
	return s.memories.Row(rows.first + i)
}

func (s *sweep) forward(g *Graph) {
	for i, now := range s.steps {
		before := s.before(i)
		s.recurrent.accumulate(g, s.gates.RowRange(now.first, before.count), s.out.RowRange(before.first, before.count))
		for j := range now.count {
			kernel.Cell(s.out.Row(now.first+j), s.memory(now, j), s.memory(before, j), s.gates.Row(now.first+j))
		}
	}
}

// backward replaces the activations of the gates by the gradients of their inputs.
func (s *sweep) backward(g *Graph, dy kernel.Matrix) {
	w := g.Use(s.recurrent.(*Linear).Weights)
	transposed, dMemories := g.New(w.Cols, w.Rows), g.New(dy.Rows, dy.Cols)
	kernel.Transpose(transposed.Matrix, w.Matrix)
	for i, now := range slices.Backward(s.steps) {
		before := s.before(i)
		for j := range now.count {
			row := now.first + j
			kernel.CellBackward(s.gates.Row(row), dMemories.Row(j), dy.Row(row), s.memory(now, j), s.memory(before, j))
		}
		dGates, dBefore := s.gates.RowRange(now.first, before.count), dy.RowRange(before.first, before.count)
		kernel.Product(dBefore, dBefore, dGates, transposed.Matrix)
		kernel.TransposedProduct(w.gradient, w.gradient, s.out.RowRange(before.first, before.count), dGates)
	}
}
