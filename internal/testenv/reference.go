package testenv

import (
	"fmt"
	"os/exec"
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
