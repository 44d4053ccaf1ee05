package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Encoder returns the folder of a model, such as "FacebookAI/roberta-base", in the Hugging Face cache.
func Encoder(tb testing.TB, name string) string {
	tb.Helper()
	home, err := os.UserHomeDir()
	Need(tb, err)
	repository := filepath.Join(home, ".cache", "huggingface", "hub", "models--"+strings.ReplaceAll(name, "/", "--"))
	commit, err := os.ReadFile(filepath.Join(repository, "refs", "main"))
	Need(tb, err)
	return filepath.Join(repository, "snapshots", string(commit))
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
