package hub

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"os"
	"path/filepath"
)

// IsName reports whether a string has the form of a model's name on the hub.
func IsName(name string) bool { return repositoryName.MatchString(name) }

// Check reports the first file of a pinned model that a folder lacks, or has otherwise.
func Check(model Model, folder string) error {
	for _, file := range model.Files {
		path := filepath.Join(folder, file.Name)
		if err := file.check(path); err != nil {
			return fmt.Errorf("%s is not that of %s at revision %s: %w", path, model.Name, model.Revision, err)
		}
	}
	return nil
}

// SHA256 returns the sum that the hub would give a large file.
func SHA256(path string) (string, error) { return hexSum(sha256.New(), path) }

// hexSum adds a file to a sum.
func hexSum(sum hash.Hash, path string) (string, error) {
	content, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer content.Close()
	_, err = io.Copy(sum, content)
	return hex.EncodeToString(sum.Sum(nil)), err
}
