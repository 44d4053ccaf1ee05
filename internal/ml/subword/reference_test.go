package subword

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/testenv"
)

func TestRealTokenizersOnTheCorpus(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "data", "gdtb", "dev", "raw"), "*"))
	var texts []string
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		texts = append(texts, string(text))
	}
	for _, name := range []string{"FacebookAI/roberta-base", "google-bert/bert-base-uncased", "google-bert/bert-base-cased"} {
		path := filepath.Join(testenv.Encoder(t, name), "tokenizer.json")
		input, _ := json.Marshal(texts)
		command := exec.Command(testenv.Python(t, "tokenizers"), filepath.Join(testenv.Root(), "tools/reference/subword_ids.py"), path)
		command.Stdin = bytes.NewReader(input)
		output, err := command.Output()
		if err != nil {
			t.Fatal(err)
		}
		var want [][]int32
		if err := json.Unmarshal(output, &want); err != nil {
			t.Fatal(err)
		}
		description, _ := os.ReadFile(path)
		parsed, err := Parse(description)
		if err != nil {
			t.Fatal(err)
		}
		var w blob.Writer
		parsed.Write(&w)
		r := blob.NewReader(w.Bytes())
		tokenizer := Read(r)
		if r.Err() != nil {
			t.Fatal(r.Err())
		}
		for i, text := range texts {
			if !slices.Equal(tokenizer.Append(nil, text), want[i]) {
				t.Errorf("%s: other ids for %s", name, paths[i])
			}
		}
	}
}
