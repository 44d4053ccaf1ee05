package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hence/hence/internal/ml/hub"
)

// Encoder returns the folder of a model, such as "FacebookAI/roberta-base", in the Hugging Face cache.
// It must hold the named files or, with none named, the configuration, tokeniser and weights.
func Encoder(tb testing.TB, name string, files ...string) string {
	tb.Helper()
	model := hub.Latest(name, files...)
	if pinned := hub.RoBERTaBase(); name == pinned.Name && len(files) == 0 {
		model = pinned
	}
	folder, err := hub.Cached(model)
	Need(tb, err)
	return folder
}

// Python returns the path of python3, which must have the named packages.
func Python(tb testing.TB, packages ...string) string {
	tb.Helper()
	python := Program(tb, "python3")
	// Finding a package is quick, while importing torch takes seconds.
	const findAll = "import importlib.util, sys; sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))"
	if exec.Command(python, append([]string{"-c", findAll}, packages...)...).Run() != nil {
		Need(tb, fmt.Errorf("%s lacks one of the packages %s", python, strings.Join(packages, ", ")))
	}
	return python
}

// TinyEncoder returns a new Hugging Face folder with a small encoder of random weights: "bert" or "roberta".
func TinyEncoder(tb testing.TB, family string) string {
	tb.Helper()
	ml, folder := filepath.Join(Root(), "internal", "ml"), filepath.Join(tb.TempDir(), "tiny-"+family)
	if err := os.CopyFS(folder, os.DirFS(filepath.Join(ml, "transformer", "testdata", family))); err != nil {
		tb.Fatal(err)
	}
	name := map[string]string{"bert": "uncased.json", "roberta": "bpe.json"}[family]
	tokenizer, err := os.ReadFile(filepath.Join(ml, "subword", "testdata", name))
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, "tokenizer.json"), tokenizer, 0o644)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return folder
}
