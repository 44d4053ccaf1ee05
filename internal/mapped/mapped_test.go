package mapped

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/hence/hence/internal/parallel"
)

func TestShrinkingUnderWorkersIsAnError(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a mapped file shrink")
	}
	const size = 1 << 20
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, make([]byte, size), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, threads := range []int{1, 4} {
		if err := os.Truncate(path, size); err != nil {
			t.Fatal(err)
		}
		var content []byte
		keep := func(mapping []byte) error {
			content = mapping
			return nil
		}
		f, err := Open(path, keep, func() bool { return true })
		if err != nil {
			t.Fatal(err)
		}
		read := make([]byte, 8)
		err = f.Use(func() error {
			if err := os.Truncate(path, 1); err != nil {
				return err
			}
			if threads > 1 {
				defer func() { _ = os.Truncate(path, size) }() // whole again before Use can look
			}
			parallel.ForThreads(threads, len(read), func(i int) { read[i] = content[size-1-i] })
			t.Error("reading past the end did not fault")
			return nil
		})
		if !errors.Is(err, ErrChanged) {
			t.Errorf("%d threads: got %v", threads, err)
		}
		if err := f.Close(); err != nil {
			t.Error(err)
		}
	}
}
