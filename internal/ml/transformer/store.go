package transformer

import (
	"github.com/x448/float16"

	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/ml/nn"
)

func (c *Config) sizes() []*int {
	return []*int{&c.Vocabulary, &c.Positions, &c.Hidden, &c.Heads, &c.Intermediate, &c.Layers}
}

// Write stores an encoder that Merged made.
func (e *Encoder) Write(w *blob.Writer) {
	for _, size := range e.sizes() {
		w.Int(*size)
	}
	blob.Put(w, e.words)
	blob.PutAligned(w, e.positions.Data)
	writeNorm(w, e.norm)
	for _, l := range e.layers {
		for _, linear := range l.linear {
			linear.(*nn.Quantized).Write(w)
		}
		writeNorm(w, l.attentionNorm)
		writeNorm(w, l.outputNorm)
	}
}

// Read uses a stored encoder in place. It is of no use if the reader then has an error.
func Read(r *blob.Reader) *Encoder {
	e := &Encoder{}
	for _, size := range e.sizes() {
		*size = r.Int()
	}
	r.Require(e.check() == nil)
	e.words = blob.Get[float16.Float16](r)
	r.Require(len(e.words) == e.Vocabulary*e.Hidden)
	e.positions, e.norm = readMatrix(r, e.Positions, e.Hidden), readNorm(r, e.Hidden)
	for len(e.layers) < e.Layers && r.Err() == nil {
		var l layer
		for m := range l.linear {
			inputs, outputs := e.shape(m)
			l.linear[m] = nn.ReadQuantized(r, inputs, outputs)
		}
		l.attentionNorm, l.outputNorm = readNorm(r, e.Hidden), readNorm(r, e.Hidden)
		e.layers = append(e.layers, l)
	}
	return e
}

// Write stores the head, which may be nil.
func (c *Cloze) Write(w *blob.Writer) {
	if c == nil {
		w.Int(0)
		return
	}
	w.Int(c.Choices())
	c.dense.Write(w)
	writeNorm(w, c.norm)
	blob.PutAligned(w, c.choices.Weights.Data)
	blob.PutAligned(w, c.choices.Bias.Data)
}

// ReadCloze uses a stored head in place, for prediction.
func ReadCloze(r *blob.Reader, hidden int) *Cloze {
	choices := r.Int()
	if choices == 0 {
		return nil
	}
	c := &Cloze{dense: nn.ReadQuantized(r, hidden, hidden), norm: readNorm(r, hidden)}
	c.choices = &nn.Linear{Weights: nn.Frozen(readMatrix(r, hidden, choices)), Bias: nn.Frozen(readMatrix(r, 1, choices))}
	return c
}

func writeNorm(w *blob.Writer, n *nn.LayerNorm) {
	blob.PutAligned(w, n.Gain.Data)
	blob.PutAligned(w, n.Bias.Data)
	w.Float(float64(n.Epsilon))
}

func readNorm(r *blob.Reader, size int) *nn.LayerNorm {
	gain, bias := readMatrix(r, 1, size), readMatrix(r, 1, size)
	return &nn.LayerNorm{Gain: nn.Frozen(gain), Bias: nn.Frozen(bias), Epsilon: float32(r.Float())}
}

func readMatrix(r *blob.Reader, rows, cols int) kernel.Matrix {
	values := blob.GetAligned[float32](r)
	r.Require(len(values) == rows*cols)
	return kernel.Matrix{Data: values, Rows: rows, Cols: cols, Stride: cols}
}
