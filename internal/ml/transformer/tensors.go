package transformer

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/nlpodyssey/safetensors"
	"github.com/x448/float16"

	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/ml/nn"
)

// tensors reads a safetensors file. After the first fault it gives nothing, so callers check err once.
type tensors struct {
	byName map[string]safetensors.TensorView
	err    error
}

// The first BERT models keep TensorFlow's names for a LayerNorm's parameters.
var modernNames = strings.NewReplacer(".gamma", ".weight", ".beta", ".bias")

func readTensors(path, prefix string) (*tensors, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, err := safetensors.Deserialize(content)
	if err != nil {
		return nil, fmt.Errorf("%s is damaged or cut short: %w", path, err)
	}
	t := &tensors{byName: map[string]safetensors.TensorView{}}
	for _, tensor := range file.Tensors() {
		t.byName[modernNames.Replace(strings.TrimPrefix(tensor.Name, prefix))] = tensor.TensorView
	}
	return t, nil
}

func (t *tensors) has(name string) bool {
	_, found := t.byName[name]
	return found
}

func (t *tensors) values(name string, shape ...int) []float32 {
	view := t.byName[name]
	switch {
	case !t.has(name):
		t.err = cmp.Or(t.err, fmt.Errorf("the tensor %s is missing", name))
	case !slices.EqualFunc(view.Shape(), shape, func(has uint64, wants int) bool { return has == uint64(wants) }):
		t.err = cmp.Or(t.err, fmt.Errorf("the tensor %s has the shape %v, but %s implies %v",
			name, view.Shape(), ConfigFile, shape))
	}
	if t.err != nil {
		return nil
	}
	values, known := asFloat32(view)
	switch sum := float64(kernel.Sum(values)); {
	case !known:
		t.err = fmt.Errorf("the tensor %s is of type %s: use F32, F16 or BF16 weights", name, view.DType())
	case math.IsNaN(sum) || math.IsInf(sum, 0):
		t.err = fmt.Errorf("the tensor %s is damaged: it holds a value that is not a number", name)
	}
	return values
}

func asFloat32(view safetensors.TensorView) (values []float32, known bool) {
	data := view.Data()
	values = make([]float32, view.DataLen()/view.DType().Size())
	switch view.DType() {
	case safetensors.F32:
		for i := range values {
			values[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
		}
	case safetensors.F16:
		for i := range values {
			values[i] = float16.Frombits(binary.LittleEndian.Uint16(data[2*i:])).Float32()
		}
	case safetensors.BF16:
		for i := range values {
			values[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(data[2*i:])) << 16)
		}
	default:
		return nil, false
	}
	return values, true
}

// linear sets the outputs of the named layers side by side.
func (t *tensors) linear(inputs, outputs int, names ...string) *nn.Linear {
	var byOutput, bias []float32
	for _, name := range names {
		byOutput = append(byOutput, t.values(name+".weight", outputs, inputs)...)
		bias = append(bias, t.values(name+".bias", outputs)...)
	}
	if t.err != nil {
		return nil
	}
	weights := kernel.NewMatrix(inputs, len(bias))
	kernel.Transpose(weights, kernel.MatrixOf(byOutput, len(bias), inputs))
	return &nn.Linear{Weights: nn.Frozen(weights), Bias: frozenRow(bias)}
}

func (t *tensors) norm(name string, size int, epsilon float32) *nn.LayerNorm {
	gain, bias := t.values(name+".weight", size), t.values(name+".bias", size)
	return &nn.LayerNorm{Gain: frozenRow(gain), Bias: frozenRow(bias), Epsilon: epsilon}
}

func frozenRow(values []float32) *nn.Parameter {
	return nn.Frozen(kernel.MatrixOf(values, 1, len(values)))
}
