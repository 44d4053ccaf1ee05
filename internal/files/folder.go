package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFolder calls fill with an empty folder and puts that at path only if all
// went well. It never replaces a file, or a folder that holds anything.
func WriteFolder(path string, fill func(folder string) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	path = filepath.Clean(path)
	mode := fs.FileMode(0o777)
	if old, err := os.Stat(path); err == nil {
		if entries, err := os.ReadDir(path); err != nil || len(entries) > 0 || path == "." {
			return fmt.Errorf("%s exists already: name a new folder, or remove it first", path)
		}
		mode = old.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return replace(path, func(temporary string) error {
		if err := os.Mkdir(temporary, mode); err != nil {
			return err
		}
		if err := fill(temporary); err != nil {
			return err
		}
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	})
}

// WriteDocument writes a new file, named after a document, inside a folder that WriteFolder gave.
func WriteDocument(folder, id string, content []byte) error {
	if !filepath.IsLocal(id) || filepath.Base(id) != id || id[0] == '.' {
		return fmt.Errorf("DocID %q cannot be a file's name: give the document an ID without slashes or a leading dot", id)
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	path := filepath.Join(folder, id)
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("two documents would share the file name %q: rename one", id)
	}
	return os.WriteFile(path, content, 0o666)
}
