package searx

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/hence/hence/internal/files"
)

// cached returns the page that a folder holds for an address, or else fetches
// and stores it. Failures are not stored, so a run can go on where it stopped.
func cached(folder, address string, fetch func() ([]result, error)) (page []result, err error) {
	if folder == "" {
		return fetch()
	}
	name := fmt.Sprintf("%x.json", sha256.Sum256([]byte(address)))
	path := filepath.Join(folder, name[:2], name[2:])
	stored, err := os.ReadFile(path)
	if err == nil {
		if json.Unmarshal(stored, &page) != nil {
			return nil, fmt.Errorf("%s: a damaged page of the search cache: delete it", path)
		}
		return page, nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		// Snippets show what was searched for, so the folder is the user's alone.
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("search cache: %w", err)
	}
	if page, err = fetch(); err != nil {
		return nil, err
	}
	if stored, err = json.Marshal(page); err != nil {
		return nil, err
	}
	return page, files.WriteBytes(path, stored)
}
