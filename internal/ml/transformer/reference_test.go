package transformer

import (
	"math"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/ml/nn"
	"github.com/hence/hence/internal/testenv"
)

// reference is what tools/reference/encoder.py wrote.
type reference struct {
	*tensors
	pieces []int32
}

func readReference(t *testing.T, path string) reference {
	t.Helper()
	file, err := readTensors(path, "")
	if err != nil {
		t.Fatal(err)
	}
	r := reference{tensors: file}
	for _, piece := range r.matrix("pieces").Data {
		r.pieces = append(r.pieces, int32(piece))
	}
	return r
}

func (r reference) matrix(name string) kernel.Matrix {
	view := r.byName[name]
	values, _ := asFloat32(view)
	return kernel.MatrixOf(values, int(view.Shape()[0]), int(view.Shape()[1]))
}

// compare requires that the error's norm is at most a share of the reference's.
func (r reference) compare(t *testing.T, name string, got kernel.Matrix, tolerance float64) {
	t.Helper()
	want := r.matrix(name)
	var errors, norm float64
	for i := range want.Rows {
		for j, w := range want.Row(i) {
			errors += math.Pow(float64(got.Row(i)[j]-w), 2)
			norm += float64(w * w)
		}
	}
	if relative := math.Sqrt(errors / norm); !(relative <= tolerance) {
		t.Errorf("%s is off by %.2g, above %g", name, relative, tolerance)
	}
}

func load(tb testing.TB, folder string) *Pretrained {
	tb.Helper()
	p, err := Load(folder)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// sample serves any of the encoders, though it is no ordinary text.
var sample = randomPieces(100, 600)

func upTo(n int) (pieces []int32) {
	for piece := range int32(n) {
		pieces = append(pieces, piece)
	}
	return pieces
}

// int8Tolerance is wide because the fixtures have random weights, and rows too short to average the rounding out.
const int8Tolerance = 0.06

func TestAgreesWithPyTorch(t *testing.T) {
	for _, family := range []string{"bert", "roberta"} {
		folder := filepath.Join("testdata", family)
		p, want := load(t, folder), readReference(t, filepath.Join(folder, "reference.safetensors"))
		set := &nn.Parameters{}
		adapters := p.NewAdapters(set, want.matrix("layer0.qkv.up").Rows)
		for _, parameter := range set.All {
			copy(parameter.Data, want.matrix(parameter.Name).Data)
		}
		cloze := p.Cloze(upTo(p.Vocabulary))
		check := func(t *testing.T, e *Encoder, dense nn.Layer, tolerance float64) {
			var g nn.Graph
			gradients := nn.NewGradients(set)
			g.Learn(gradients, nil)
			hidden := e.Forward(&g, e.Embed(&g, want.pieces))
			want.compare(t, "hidden", hidden.Matrix, tolerance)
			scores := cloze.choices.Forward(&g, cloze.norm.Forward(&g, g.GELU(dense.Forward(&g, hidden))))
			want.compare(t, "scores", scores.Matrix, tolerance)
			for i, piece := range want.pieces {
				g.CrossEntropy(scores, nn.Choice{Row: i, Options: p.Vocabulary}, 1, nn.Target{Option: int(piece), Share: 1})
			}
			g.Backward()
			for _, parameter := range set.All {
				want.compare(t, parameter.Name+".gradient", gradients.Of(parameter), 3*tolerance)
			}
		}
		t.Run(family+"/float32", func(t *testing.T) {
			check(t, p.mapLinear(func(layer, m int, base *nn.Linear) nn.Layer {
				return &nn.Adapted{Base: base, Adapter: adapters[layer][m]}
			}), p.head.dense, 5e-4) // the word embeddings are in half precision
		})
		t.Run(family+"/int8", func(t *testing.T) { check(t, p.Adapted(adapters, sample), cloze.dense, int8Tolerance) })
		t.Run(family+"/merged", func(t *testing.T) {
			var g nn.Graph
			e := p.Merged(adapters, sample)
			want.compare(t, "scores", cloze.Forward(&g, e.Forward(&g, e.Embed(&g, want.pieces))).Matrix, int8Tolerance)
		})
	}
}

func TestRobertaBaseInInt8AgreesWithPyTorch(t *testing.T) {
	folder, python := testenv.Encoder(t, "FacebookAI/roberta-base"), testenv.Python(t, "torch", "transformers")
	texts, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "data", "gdtb", "dev", "raw"), "*"))
	script, out := filepath.Join(testenv.Root(), "tools", "reference", "encoder.py"), filepath.Join(t.TempDir(), "out")
	if output, err := exec.Command(python, script, "hidden", folder, texts[0], out).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	want, e := readReference(t, out), load(t, folder).Merged(nil, sample)
	var g nn.Graph
	got, states := e.Forward(&g, e.Embed(&g, want.pieces)), want.matrix("hidden")
	var mean float64
	for i := range got.Rows {
		a, b := got.Row(i), states.Row(i)
		mean += float64(kernel.Dot(a, b)) / math.Sqrt(float64(kernel.Dot(a, a)*kernel.Dot(b, b))) / float64(got.Rows)
	}
	t.Logf("mean cosine %.4f", mean)
	if !(mean >= 0.99) {
		t.Errorf("the mean cosine is %.4f, below 0.99", mean)
	}
}

func randomPieces(n, vocabulary int) []int32 {
	draw, pieces := rand.New(rand.NewPCG(1, 2)), make([]int32, n)
	for i := range pieces {
		pieces[i] = draw.Int32N(int32(vocabulary))
	}
	return pieces
}
