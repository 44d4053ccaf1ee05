package transformer

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/nn"
	"github.com/hence/hence/internal/testenv"
)

func TestRefusals(t *testing.T) {
	replace := func(old, replacement string) func([]byte) []byte {
		return func(content []byte) []byte { return bytes.Replace(content, []byte(old), []byte(replacement), 1) }
	}
	for _, c := range []struct {
		file   string
		change func([]byte) []byte // nil removes the file
		want   string
	}{
		{ConfigFile, nil, "no such file"},
		{WeightsFile, nil, "no such file"},
		{ConfigFile, replace("{", "["), "is damaged"},
		{ConfigFile, replace(`"model_type": "roberta"`, `"model_type": "gpt2"`), `the model_type is "gpt2"`},
		{ConfigFile, replace(`"gelu"`, `"relu"`), `the hidden_act is "relu"`},
		{ConfigFile, replace(`"is_decoder": false`, `"is_decoder": true`), "is a decoder"},
		{ConfigFile, replace(`"hidden_size": 32`, `"hidden_size": 48`), "multiples of 32"},
		{ConfigFile, replace(`"num_attention_heads": 2`, `"num_attention_heads": 0`), "missing or absurd"},
		{ConfigFile, replace(`"num_attention_heads": 2`, `"num_attention_heads": 3`), "among 3 heads"},
		{WeightsFile, func(content []byte) []byte { return content[:len(content)/2] }, "cut short"},
		{WeightsFile, replace("layer.1.output.dense.bias", "layer.7.output.dense.bias"), "layer.1.output.dense.bias is missing"},
		{WeightsFile, replace("[64,32]", "[32,64]"), "has the shape [32 64]"},
		{WeightsFile, replace(`"F32"`, `"I32"`), "is of type I32"},
		{WeightsFile, func(content []byte) []byte { return append(content[:len(content)-4], 255, 255, 255, 255) }, "not a number"},
	} {
		folder := testenv.TinyEncoder(t, "roberta")
		path := filepath.Join(folder, c.file)
		content, _ := os.ReadFile(path)
		err := os.Remove(path)
		if c.change != nil {
			err = os.WriteFile(path, c.change(content), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
		if _, err := Load(folder); err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want %s and %q", err, c.file, c.want)
		}
	}
}

func scoresOf(e *Encoder, c *Cloze, threads int) (scores []float32) {
	g := nn.Graph{Threads: func() int { return threads }}
	result := c.Forward(&g, e.Forward(&g, e.Embed(&g, randomPieces(37, e.Vocabulary))))
	for i := range result.Rows {
		scores = append(scores, result.Row(i)...)
	}
	return scores
}

func TestStoredEncoderGivesTheSameBitsOnAnyThreads(t *testing.T) {
	p := load(t, filepath.Join("testdata", "bert"))
	e, cloze := p.Merged(nil, sample), p.Cloze(upTo(20))
	var w blob.Writer
	e.Write(&w)
	cloze.Write(&w)
	r := blob.NewReader(w.Bytes())
	stored, storedCloze := Read(r), ReadCloze(r, e.Hidden)
	if r.Err() != nil {
		t.Fatal(r.Err())
	}
	for _, threads := range []int{1, 2, 5} {
		if !slices.Equal(scoresOf(stored, storedCloze, threads), scoresOf(e, cloze, 1)) {
			t.Errorf("%d threads give other scores", threads)
		}
	}
	for size := 0; size < len(w.Bytes()); size += 1000 {
		r := blob.NewReader(w.Bytes()[:size])
		ReadCloze(r, Read(r).Hidden)
		if r.Err() == nil {
			t.Fatalf("the first %d bytes are taken for a whole encoder", size)
		}
	}
}
