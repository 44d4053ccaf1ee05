package parser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hence/hence/internal/ml/hub"
	"github.com/hence/hence/internal/ml/transformer"
	"github.com/hence/hence/neural"
)

// Encoder identifies the pretrained model that a model's adapters belong to.
type Encoder struct {
	Name   string `json:"name"`
	SHA256 string `json:"sha256"` // of its weights
}

func (e *Encoder) isRoBERTaBase() bool {
	return slices.ContainsFunc(hub.RoBERTaBase().Files, func(f hub.File) bool { return f.SHA256 == e.SHA256 })
}

func (e *Encoder) licence() string {
	if e.isRoBERTaBase() {
		return "MIT"
	}
	return ""
}

// onHub returns the model of a name. The accurate model's encoder is pinned.
func onHub(name string) hub.Model {
	pinned := hub.RoBERTaBase()
	if strings.EqualFold(name, pinned.Name) || strings.EqualFold(name, path.Base(pinned.Name)) {
		return pinned
	}
	return hub.Latest(name)
}

// FetchEncoder downloads a model from the Hugging Face hub into the hub's cache, where
// FineTuning finds it by name, and returns its folder. progress, which is told bytes, may be nil.
func FetchEncoder(ctx context.Context, name string, progress func(done, total int64)) (string, error) {
	return hub.Fetch(ctx, onHub(name), progress)
}

// loadEncoder reads a folder or, if there is none of that name, a model in the hub's cache.
func loadEncoder(name string) (*neural.Encoder, Encoder, error) {
	folder, identity := name, Encoder{Name: SourceOf("", name).Name}
	info, err := os.Stat(name)
	switch {
	case err == nil && !info.IsDir():
		return nil, identity, fmt.Errorf("%s is a file: give the encoder's folder, which holds %s", name, transformer.ConfigFile)
	case err != nil && !hub.IsName(name):
		return nil, identity, err
	case err != nil:
		identity.Name = name
		folder, err = hub.Cached(onHub(name))
		if errors.Is(err, hub.ErrNotCached) {
			err = fmt.Errorf("there is no folder %s, and %w: run 'hence download --encoder %s'", name, err, name)
		}
		if err != nil {
			return nil, identity, err
		}
	}
	encoder, err := neural.LoadEncoder(folder)
	if err != nil {
		return nil, identity, err
	}
	identity.SHA256, err = hub.SHA256(filepath.Join(folder, transformer.WeightsFile))
	if identity.isRoBERTaBase() {
		identity.Name = hub.RoBERTaBase().Name
	}
	return encoder, identity, err
}
