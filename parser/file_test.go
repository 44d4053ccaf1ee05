package parser_test

import (
	"archive/zip"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/hence/hence/implicit/crossarg"
	"github.com/hence/hence/internal/mapped"
)

func TestSavedPartsAreAligned(t *testing.T) {
	archive, err := zip.OpenReader(save(t, loadReleased(t, "format1")))
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	for _, member := range archive.File {
		if offset, err := member.DataOffset(); err != nil || offset%64 != 0 {
			t.Errorf("%s starts at %d: %v", member.Name, offset, err)
		}
		// Reading to the end checks the size and the checksum in the header.
		if _, err := fs.ReadFile(archive, member.Name); err != nil {
			t.Error(err)
		}
	}
}

func skipIfMappedFilesAreLocked(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a mapped file change")
	}
}

func TestModelFileThatChangesInUse(t *testing.T) {
	skipIfMappedFilesAreLocked(t)
	released := loadReleased(t, "format1")
	later := time.Now().Add(time.Hour)
	for _, c := range []struct {
		name   string
		change func(path string) error
		want   error
	}{
		{"cut short", func(path string) error { return os.Truncate(path, 100) }, mapped.ErrChanged},
		{"overwritten", func(path string) error {
			content, err := os.ReadFile(path)
			slices.Reverse(content)
			return errors.Join(err, os.WriteFile(path, content, 0o600), os.Chtimes(path, later, later))
		}, mapped.ErrChanged},
		{"touched", func(path string) error { return os.Chtimes(path, later, later) }, nil},
		{"replaced by Save", loadReleased(t, "format1-minimalist").Save, nil},
		{"removed", os.Remove, nil},
	} {
		path := save(t, released)
		model := load(t, path)
		if err := c.change(path); err != nil {
			t.Fatal(err)
		}
		if _, err := model.Parse("We left because it rained."); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, err, c.want)
		}
	}
}

func TestIndexThatShrinksInUse(t *testing.T) {
	skipIfMappedFilesAreLocked(t)
	path := filepath.Join(t.TempDir(), "pairs.index")
	content, err := os.ReadFile(filepath.Join("testdata", "format1.index"))
	if err := errors.Join(err, os.WriteFile(path, content, 0o600)); err != nil {
		t.Fatal(err)
	}
	index, err := crossarg.OpenIndex(path)
	if err != nil {
		t.Fatal(err)
	}
	defer index.Close()
	system, err := crossarg.Numbered(2)
	if err := errors.Join(err, os.Truncate(path, 0)); err != nil {
		t.Fatal(err)
	}
	_, inferErr := builtin(t).Engine(system, index).InferAll(t.Context(), exampleDocs(t), 3, func(int, int) {})
	_, distilErr := crossarg.Distil(index)
	if !errors.Is(inferErr, mapped.ErrChanged) || !errors.Is(distilErr, mapped.ErrChanged) {
		t.Errorf("got %v and %v", inferErr, distilErr)
	}
}
