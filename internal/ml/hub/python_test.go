package hub_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/hence/hence/internal/ml/hub"
	"github.com/hence/hence/internal/testenv"
)

// downloadInPython has huggingface_hub fetch an encoder's files, and returns their folder.
func downloadInPython(t *testing.T, name string) string {
	const script = `
import os, sys, huggingface_hub
for file in ["config.json", "tokenizer.json", "model.safetensors"]:
    path = huggingface_hub.hf_hub_download(sys.argv[1], file)
print(os.path.dirname(path))`
	command := exec.Command(testenv.Python(t, "huggingface_hub"), "-c", script, name)
	command.Env = append(os.Environ(),
		"HF_HOME="+t.TempDir(), "HF_HUB_DISABLE_TELEMETRY=1", "HF_HUB_DISABLE_XET=1", "HF_HUB_ETAG_TIMEOUT=30")
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(output))
}

func TestPythonReadsOurCache(t *testing.T) {
	name := hub.StartMock(t)
	want, err := hub.Fetch(t.Context(), hub.Latest(name), nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("HF_HUB_OFFLINE", "1")
	if got := downloadInPython(t, name); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// This also shows that the mock speaks the hub's protocol.
func TestWeReadPythonsCache(t *testing.T) {
	name := hub.StartMock(t)
	want := downloadInPython(t, name)
	if got, err := hub.Cached(hub.Latest(name)); got != want {
		t.Errorf("got %q, %v, want %s", got, err, want)
	}
}
