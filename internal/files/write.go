package files

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// unfinished holds the temporary files and folders that an interrupt must remove.
var unfinished sync.Map

// Write calls fill with a buffered writer and puts the result at path only if
// all went well. Until then, a file that is already there stays as it was.
func Write(path string, fill func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		// A device or pipe cannot be replaced, only written to.
		return fillFile(path, os.O_WRONLY, 0, fill)
	}
	mode := fs.FileMode(0o666)
	if err == nil {
		mode = old.Mode().Perm()
	}
	return replace(path, func(temporary string) error {
		return fillFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode, fill)
	})
}

// WriteBytes is Write for content that is already in memory.
func WriteBytes(path string, content []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// replace builds path under a temporary name beside it, then renames it.
func replace(path string, build func(temporary string) error) error {
	temporary := filepath.Join(filepath.Dir(path), ".hence-"+rand.Text()[:12])
	unfinished.Store(temporary, true)
	defer unfinished.Delete(temporary)
	err := build(temporary)
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err == nil {
		return nil
	}
	_ = os.RemoveAll(temporary) // the first error is the one to report
	if failed := (*fs.PathError)(nil); errors.As(err, &failed) && failed.Path == temporary {
		return fmt.Errorf("cannot write %s: %w", path, failed.Err)
	}
	return err
}

func fillFile(path string, flags int, mode fs.FileMode, fill func(io.Writer) error) error {
	f, err := os.OpenFile(path, flags, mode)
	if err != nil {
		return err
	}
	if err := Buffered(f, fill); err != nil {
		_ = f.Close() // the first error is the one to report
		return err
	}
	return f.Close()
}

// Buffered calls fill with a buffer around w. What was written before an error
// still reaches w.
func Buffered(w io.Writer, fill func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(w, bufferSize)
	err := fill(buffered)
	if flushed := buffered.Flush(); err == nil {
		return flushed
	}
	return err
}

// RemoveUnfinished deletes the output in progress. Call it before exiting on a signal.
func RemoveUnfinished() {
	for path := range unfinished.Range {
		_ = os.RemoveAll(path.(string)) // the process is ending; nothing more can be done
	}
}
