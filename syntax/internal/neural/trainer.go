package neural

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hence/hence/internal/vec"
)

// Parameter is a matrix that is being learned.
type Parameter struct {
	Values, Gradient vec.Matrix
	mean, square     vec.Matrix
}

func newParameter(rows, cols int) *Parameter {
	return &Parameter{vec.NewMatrix(rows, cols), vec.NewMatrix(rows, cols), vec.NewMatrix(rows, cols), vec.NewMatrix(rows, cols)}
}

func (p *Parameter) step(adam *vec.Adam) {
	adam.Step(p.Values.Data, p.Gradient.Data, p.mean.Data, p.square.Data)
}

// Table is a parameter of which a batch uses only a few rows.
type Table struct {
	*Parameter
	used []int
}

// Learn adds scale times dy to the gradient of one row.
func (t *Table) Learn(row int, dy []float32, scale float32) {
	vec.Axpy(t.Gradient.Row(row), dy, scale)
	t.used = append(t.used, row)
}

// Trainer makes layers and updates them, by Adam with weight decay.
type Trainer struct {
	Rand      *rand.Rand
	Rate      float64 // at its peak
	Decay     float64
	TableRate float64 // as a multiple of Rate: most rows are seldom updated

	layers     []*Dense
	parameters []*Parameter
	tables     []*Table
}

// NewParameter returns a parameter of zeros.
func (t *Trainer) NewParameter(rows, cols int) *Parameter {
	t.parameters = append(t.parameters, newParameter(rows, cols))
	return t.parameters[len(t.parameters)-1]
}

// NewTable returns a table of zeros.
func (t *Trainer) NewTable(rows, cols int) *Table {
	t.tables = append(t.tables, &Table{Parameter: newParameter(rows, cols)})
	return t.tables[len(t.tables)-1]
}

// Step applies the gradients and clears them. progress runs from 0 to 1 over the
// training: the rate rises briefly, then falls to zero.
func (t *Trainer) Step(progress float64) {
	const warmUp = 0.02
	rate := t.Rate * min(progress/warmUp, 1-progress)
	adam := vec.Adam{Rate: float32(rate), Beta1: 0.9, Beta2: 0.99, Epsilon: 1e-6, Keep: 1}
	for _, p := range t.parameters {
		p.step(&adam)
	}
	adam.Keep = float32(1 - rate*t.Decay)
	for _, d := range t.layers {
		d.weights.step(&adam)
		vec.Pack(d.packed, d.weights.Values)
	}
	adam.Rate *= float32(t.TableRate)
	for _, table := range t.tables {
		slices.Sort(table.used)
		for _, row := range slices.Compact(table.used) {
			adam.Step(table.Values.Row(row), table.Gradient.Row(row), table.mean.Row(row), table.square.Row(row))
		}
		table.used = table.used[:0]
	}
}

// Dropout zeroes a share of a matrix, and scales up the rest. A nil Dropout does nothing.
type Dropout struct {
	rng     *rand.Rand
	masks   []float32 // each row takes a stretch of these, which is cheaper than drawing its own
	offsets []int
}

const maskChoices = 1 << 13

// NewDropout returns a dropout for rows of up to so many columns.
func (t *Trainer) NewDropout(share float64, cols int) *Dropout {
	d := &Dropout{rng: t.Rand, masks: make([]float32, maskChoices+cols)}
	for i := range d.masks {
		if t.Rand.Float64() >= share {
			d.masks[i] = float32(1 / (1 - share))
		}
	}
	return d
}

// Forward applies new masks.
func (d *Dropout) Forward(x vec.Matrix) {
	if d == nil {
		return
	}
	d.offsets = Resize(d.offsets, x.Rows)
	for i := range d.offsets {
		d.offsets[i] = d.rng.IntN(maskChoices)
	}
	d.Backward(x)
}

// Backward applies the last masks to a gradient.
func (d *Dropout) Backward(dx vec.Matrix) {
	for i, offset := range d.offsets {
		vec.Mul(dx.Row(i), d.masks[offset:])
	}
}

// CrossEntropy turns scores into the gradient of their softmax loss, and returns the loss.
func CrossEntropy(scores []float32, gold int) float64 {
	const negligible = -12
	greatest, sum := scores[vec.ArgMax(scores)], float32(0)
	loss := float64(greatest - scores[gold])
	for i, score := range scores {
		scores[i] = 0
		if score-greatest > negligible {
			scores[i] = float32(math.Exp(float64(score - greatest)))
			sum += scores[i]
		}
	}
	for i := range scores {
		scores[i] *= 1 / sum
	}
	scores[gold]--
	return loss + math.Log(float64(sum))
}
