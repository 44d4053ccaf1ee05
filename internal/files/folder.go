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
	path = filepath.Clean(path)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	target, err := Target(path)
	if err != nil {
		return cannotWrite(path, err)
	}
	old, _ := os.Stat(target) // nil if there is no folder yet
	if entries, err := os.ReadDir(target); old != nil && (err != nil || len(entries) > 0 || target == ".") {
		return fmt.Errorf("%s exists already: name a new folder, or remove it first", path)
	}
	if old != nil && old.Mode().Perm()&0o222 == 0 {
		return cannotWrite(path, errors.New("the folder is read-only"))
	}
	draft, err := newDraft(filepath.Dir(target), func(path string) error { return os.Mkdir(path, 0o777) })
	if err != nil {
		return cannotWrite(path, err)
	}
	defer draft.discard()
	if old != nil {
		if err := draft.takeAfter(old); err != nil {
			return fmt.Errorf("%s belongs to another user: name a new folder", path)
		}
	}
	if err := fill(string(draft)); err != nil {
		return draft.explain(path, err)
	}
	return publish(func() error {
		if err := os.Remove(target); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return os.Rename(string(draft), target)
	})
}

// MakeFolder makes a folder inside one that WriteFolder gave.
func MakeFolder(path string) error { return locked(func() error { return os.MkdirAll(path, 0o777) }) }

// WriteDocument writes a new file, named after a document, inside a folder that WriteFolder gave.
func WriteDocument(folder, id string, content []byte) error {
	if !filepath.IsLocal(id) || filepath.Base(id) != id || id[0] == '.' {
		return fmt.Errorf("DocID %q cannot be a file's name: give the document an ID without slashes or a leading dot", id)
	}
	if err := MakeFolder(folder); err != nil {
		return err
	}
	path := filepath.Join(folder, id)
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("two documents would share the file name %q: rename one", id)
	}
	return locked(func() error { return os.WriteFile(path, content, 0o666) })
}
