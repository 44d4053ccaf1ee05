package parser

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"github.com/hence/hence/internal/ml/hub"
	"github.com/hence/hence/neural"
	"github.com/hence/hence/parser/accurate"
)

// ErrNotDownloaded is the error of Accurate before Download has run.
var ErrNotDownloaded = errors.New("the accurate model is not on this machine yet: run 'hence download', once")

// kit is what a model has beside the built-in one's parts and its encoder, and where that is to be had.
type kit struct {
	manifest, adapters []byte
	encoder            hub.Model
}

var accurateKit = kit{accurate.Manifest, accurate.Adapters, hub.RoBERTaBase()}

// Accurate opens the model that Download made. It never uses the network.
func Accurate() (*Model, error) {
	path, err := accurateKit.path()
	if err != nil {
		return nil, err
	}
	m, err := Load(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, ErrNotDownloaded
	case err != nil:
		return nil, fmt.Errorf("%w; 'hence download' makes it afresh", err)
	}
	return m, nil
}

// DownloadOptions are the settings of Download. The zero value is the default.
type DownloadOptions struct {
	From     string                  // a folder with the encoder's files, in place of the hub
	Progress func(done, total int64) // in bytes
}

// Download makes the accurate model in the user's cache folder, unless it is there already, and returns
// its path. The encoder comes from the Hugging Face hub, by way of the hub's cache. The result is
// an ordinary model file, which can be copied to a machine without a network.
func Download(ctx context.Context, options DownloadOptions) (path string, err error) {
	if path, err = accurateKit.path(); err != nil {
		return "", err
	}
	if m, err := Load(path); err == nil {
		return path, m.Close()
	}
	folder := options.From
	if folder == "" {
		folder, err = hub.Fetch(ctx, accurateKit.encoder, options.Progress)
	} else {
		err = hub.Check(accurateKit.encoder, folder)
	}
	if err != nil {
		return "", err
	}
	m, err := accurateKit.build(folder)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	return path, m.Save(path)
}

// path is named after the manifests of all that goes into the model, so that a
// release with other weights does not take an earlier one's file for its own.
func (k kit) path() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("the accurate model needs a cache folder: %w", err)
	}
	builtin, err := Builtin()
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256(fmt.Append(nil, string(k.manifest), builtin.manifest.Parts))
	return filepath.Join(cache, "hence", fmt.Sprintf("accurate-%x.hence", sum[:6])), nil
}

func (k kit) build(folder string) (*Model, error) {
	manifest, err := readManifest(k.manifest)
	if err != nil {
		return nil, err
	}
	adapters, err := neural.ReadAdapters(k.adapters)
	if err != nil {
		return nil, err
	}
	encoder, err := neural.LoadEncoder(folder)
	if err != nil {
		return nil, err
	}
	builtin, err := Builtin()
	if err != nil {
		return nil, err
	}
	content := maps.Clone(builtin.parts)
	content[adaptersKind] = k.adapters
	if content[encoderKind], err = encoder.Merge(adapters); err != nil {
		return nil, err
	}
	return assemble(manifest, content)
}
