package transformer

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/x448/float16"

	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/ml/nn"
)

// The files that Load reads.
const (
	ConfigFile  = "config.json"
	WeightsFile = "model.safetensors"
)

// Pretrained is an encoder as it was published, in float32.
type Pretrained struct {
	Encoder
	head *maskedWordHead // nil if it has none
}

// family is what differs among the architectures.
type family struct {
	prefix              string // of the encoder's tensors, in a file that has a head too
	countsFromPadding   bool   // positions begin after the padding piece's number
	dense, norm, output string // the masked-word head's tensors
}

var (
	bert = family{"bert.", false,
		"cls.predictions.transform.dense", "cls.predictions.transform.LayerNorm", "cls.predictions"}
	roberta = family{"roberta.", true, "lm_head.dense", "lm_head.layer_norm", "lm_head"}
)

type configFile struct {
	ModelType     string  `json:"model_type"`
	Activation    string  `json:"hidden_act"`
	PositionsKind string  `json:"position_embedding_type"`
	IsDecoder     bool    `json:"is_decoder"`
	Vocabulary    int     `json:"vocab_size"`
	Positions     int     `json:"max_position_embeddings"`
	Segments      int     `json:"type_vocab_size"`
	Hidden        int     `json:"hidden_size"`
	Heads         int     `json:"num_attention_heads"`
	Intermediate  int     `json:"intermediate_size"`
	Layers        int     `json:"num_hidden_layers"`
	Padding       int     `json:"pad_token_id"`
	Epsilon       float32 `json:"layer_norm_eps"`

	family
	firstPosition int
}

// Load reads a BERT or RoBERTa encoder from a Hugging Face folder.
func Load(folder string) (*Pretrained, error) {
	config, err := readConfig(filepath.Join(folder, ConfigFile))
	if err != nil {
		return nil, err
	}
	path := filepath.Join(folder, WeightsFile)
	t, err := readTensors(path, config.prefix)
	if err != nil {
		return nil, err
	}
	p := config.assemble(t)
	if t.err != nil {
		return nil, fmt.Errorf("%s: %w", path, t.err)
	}
	return p, nil
}

func readConfig(path string) (*configFile, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	c := &configFile{Activation: "gelu", PositionsKind: "absolute", Segments: 2, Epsilon: 1e-12}
	if err := json.Unmarshal(text, c); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", path, err)
	}
	if err := c.settle(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

func (c *configFile) settle() error {
	var known bool
	c.family, known = map[string]family{"bert": bert, "roberta": roberta}[c.ModelType]
	switch {
	case !known:
		return fmt.Errorf("the model_type is %q: use a bert or roberta encoder", c.ModelType)
	case c.Activation != "gelu":
		return fmt.Errorf("the hidden_act is %q: use an encoder with gelu", c.Activation)
	case c.PositionsKind != "absolute":
		return fmt.Errorf("the position_embedding_type is %q: use an encoder with absolute positions", c.PositionsKind)
	case c.IsDecoder:
		return fmt.Errorf("this %s model is a decoder: use an encoder", c.ModelType)
	case c.Segments < 1 || c.Padding < 0:
		return fmt.Errorf("the type_vocab_size is %d and the pad_token_id %d, which cannot be", c.Segments, c.Padding)
	}
	if c.countsFromPadding {
		c.firstPosition = c.Padding + 1
	}
	return c.shape().check()
}

func (c *configFile) shape() Config {
	return Config{c.Vocabulary, c.Positions - c.firstPosition, c.Hidden, c.Heads, c.Intermediate, c.Layers}
}

func (c Config) check() error {
	const greatest = 1 << 24
	switch {
	case slices.ContainsFunc(c.sizes(), func(size *int) bool { return *size < 1 || *size > greatest }):
		return fmt.Errorf("a size is missing or absurd: %+v", c)
	case c.Hidden%c.Heads != 0:
		return fmt.Errorf("the hidden size %d cannot be shared among %d heads", c.Hidden, c.Heads)
	case c.Hidden%kernel.Panel != 0 || c.Intermediate%kernel.Panel != 0:
		return fmt.Errorf("the sizes %d and %d must be multiples of %d", c.Hidden, c.Intermediate, kernel.Panel)
	}
	return nil
}

// assemble gives nothing of use if t then has an error.
func (c *configFile) assemble(t *tensors) *Pretrained {
	norm := func(name string) *nn.LayerNorm { return t.norm(name, c.Hidden, c.Epsilon) }
	p := &Pretrained{Encoder: Encoder{Config: c.shape(), norm: norm("embeddings.LayerNorm")}}
	words := t.values("embeddings.word_embeddings.weight", c.Vocabulary, c.Hidden)
	positions := t.values("embeddings.position_embeddings.weight", c.Positions, c.Hidden)
	segments := t.values("embeddings.token_type_embeddings.weight", c.Segments, c.Hidden)
	if t.err != nil {
		return nil
	}
	p.words = make([]float16.Float16, len(words))
	for i, value := range words {
		p.words[i] = float16.Fromfloat32(value)
	}
	p.positions = kernel.MatrixOf(positions[c.firstPosition*c.Hidden:], p.Positions, c.Hidden)
	for i := range p.Positions {
		kernel.Add(p.positions.Row(i), segments)
	}
	for len(p.layers) < c.Layers && t.err == nil {
		at := fmt.Sprintf("encoder.layer.%d.", len(p.layers))
		self := at + "attention.self."
		p.layers = append(p.layers, layer{
			linear: [linearMaps]nn.Layer{
				t.linear(c.Hidden, c.Hidden, self+"query", self+"key", self+"value"),
				t.linear(c.Hidden, c.Hidden, at+"attention.output.dense"),
				t.linear(c.Hidden, c.Intermediate, at+"intermediate.dense"),
				t.linear(c.Intermediate, c.Hidden, at+"output.dense"),
			},
			attentionNorm: norm(at + "attention.output.LayerNorm"),
			outputNorm:    norm(at + "output.LayerNorm"),
		})
	}
	if t.has(c.dense + ".weight") {
		p.head = &maskedWordHead{t.linear(c.Hidden, c.Hidden, c.dense), norm(c.norm), t.values(c.output+".bias", c.Vocabulary)}
	}
	return p
}
