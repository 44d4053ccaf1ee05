package nn

import (
	"math/rand/v2"

	"github.com/x448/float16"

	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/kernel"
)

// Parameter is a matrix of weights. It is frozen unless a Parameters made it.
type Parameter struct {
	kernel.Matrix
	Name string

	// Sparse marks a table that only AddRows reads. A step of the optimiser changes just the rows that were used.
	Sparse bool

	set   *Parameters
	index int
}

// Frozen returns a parameter that never learns.
func Frozen(values kernel.Matrix) *Parameter { return &Parameter{Matrix: values} }

// Parameters are weights that learn together.
type Parameters struct {
	Rand *rand.Rand // draws the first values; if nil they are zeros, to be read over
	All  []*Parameter
}

// New adds a parameter, drawn from a normal distribution with the given standard deviation.
func (s *Parameters) New(name string, rows, cols int, deviation float64) *Parameter {
	p := &Parameter{Matrix: kernel.NewMatrix(rows, cols), Name: name, set: s, index: len(s.All)}
	s.All = append(s.All, p)
	if s.Rand != nil && deviation > 0 {
		for i := range p.Data {
			p.Data[i] = float32(s.Rand.NormFloat64() * deviation)
		}
	}
	return p
}

// Gradients holds a gradient for each parameter of some sets.
type Gradients struct {
	bySet    map[*Parameters][]kernel.Matrix
	usedRows map[*Parameter][]int
}

// NewGradients returns gradients of zero.
func NewGradients(sets ...*Parameters) *Gradients {
	g := &Gradients{map[*Parameters][]kernel.Matrix{}, map[*Parameter][]int{}}
	for _, set := range sets {
		for _, p := range set.All {
			g.bySet[set] = append(g.bySet[set], kernel.NewMatrix(p.Rows, p.Cols))
		}
	}
	return g
}

// Of returns the gradient of a parameter, or a matrix without data if it has none.
func (g *Gradients) Of(p *Parameter) kernel.Matrix {
	if g == nil || g.bySet[p.set] == nil {
		return kernel.Matrix{}
	}
	return g.bySet[p.set][p.index]
}

// Use returns a parameter as a tensor.
func (g *Graph) Use(p *Parameter) *Tensor {
	gradient := g.gradients.Of(p)
	return &Tensor{p.Matrix, gradient.Data != nil, gradient}
}

// Stored is the values of parameters by name, in half precision.
type Stored map[string]storedMatrix

type storedMatrix struct {
	cols   int
	values []float16.Float16
}

// Write stores the parameters in half precision.
func (s *Parameters) Write(w *blob.Writer) {
	w.Int(len(s.All))
	for _, p := range s.All {
		halves := make([]float16.Float16, len(p.Data))
		for i, value := range p.Data {
			halves[i] = float16.Fromfloat32(value)
		}
		w.String(p.Name)
		w.Int(p.Cols)
		blob.Put(w, halves)
	}
}

// ReadStored reads what Parameters.Write wrote, in place.
func ReadStored(r *blob.Reader) Stored {
	stored := Stored{}
	for range r.Count() {
		name := r.Text()
		stored[name] = storedMatrix{r.Int(), blob.Get[float16.Float16](r)}
	}
	return stored
}

// Shape returns the sizes of a stored parameter, or zeros if there is none.
func (s Stored) Shape(name string) (rows, cols int) {
	m := s[name]
	return len(m.values) / max(1, m.cols), m.cols
}

// Restore gives each parameter the stored values of its name and shape, and reports whether all had some.
func (s *Parameters) Restore(stored Stored) (all bool) {
	all = true
	for _, p := range s.All {
		m := stored[p.Name]
		if m.cols != p.Cols || len(m.values) != len(p.Data) {
			all = false
			continue
		}
		for i, half := range m.values {
			p.Data[i] = half.Float32()
		}
	}
	return all
}
