package hub

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// cache is one repository's share of the Hugging Face cache:
//
//	.locks/models--OWNER--NAME/BLOB.lock
//	models--OWNER--NAME/blobs/BLOB                  the content, named by its sum
//	models--OWNER--NAME/blobs/BLOB.incomplete       as much as has arrived
//	models--OWNER--NAME/snapshots/COMMIT/FILE       a link to the blob
//	models--OWNER--NAME/refs/BRANCH                 holds a commit
type cache struct{ root, repository string }

func openCache(model Model) (cache, error) {
	if err := model.validate(); err != nil {
		return cache{}, err
	}
	root, err := cacheRoot()
	return cache{root, "models--" + strings.ReplaceAll(model.Name, "/", "--")}, err
}

func (c cache) path(elements ...string) string {
	return filepath.Join(c.root, c.repository, filepath.Join(elements...))
}

func (c cache) snapshot(commit string) string      { return c.path("snapshots", commit) }
func (c cache) entry(commit string, f File) string { return c.path("snapshots", commit, f.Name) }
func (c cache) blob(f File) string                 { return c.path("blobs", f.blob()) }
func (c cache) partial(f File) string              { return c.blob(f) + ".incomplete" }

// find returns the folder of a model if all its files are there and sound.
func (c cache) find(model Model) (string, error) {
	commit := c.commit(model.Revision)
	if commit == "" {
		return "", fmt.Errorf("%s is %w at %s", model.Name, ErrNotCached, c.root)
	}
	for _, file := range model.Files {
		err := checkEntry(c.entry(commit, file), file)
		if errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("%s of %s is %w at %s", file.Name, model.Name, ErrNotCached, c.root)
		}
		if err != nil {
			return "", fmt.Errorf("a sound %s of %s is %w at %s: %w", file.Name, model.Name, ErrNotCached, c.root, err)
		}
	}
	return c.snapshot(commit), nil
}

// checkEntry checks a file of a snapshot against its pinned sum, or else against the name of its blob.
func checkEntry(path string, file File) error {
	if file.blob() == "" {
		target, _ := os.Readlink(path)
		file = file.withBlob(filepath.Base(target))
	}
	if file.blob() == "" { // a cache without links records no sums
		_, err := os.Stat(path)
		return err
	}
	return file.check(path)
}

// commit returns the commit that a revision stood for when it was last fetched, or "".
func (c cache) commit(revision string) string {
	if gitID.MatchString(revision) {
		return revision
	}
	content, _ := os.ReadFile(c.path("refs", revision))
	return gitID.FindString(strings.TrimSpace(string(content)))
}

func (c cache) setCommit(revision, commit string) error {
	if c.commit(revision) == commit {
		return nil
	}
	return replace(c.path("refs", revision), func(path string) error { return os.WriteFile(path, []byte(commit), 0o666) })
}

// lock takes the lock that Python also takes for a blob. While another process has it, waiting is called now and then.
func (c cache) lock(ctx context.Context, file File, waiting func()) (*flock.Flock, error) {
	folder := filepath.Join(c.root, ".locks", c.repository)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(folder, file.blob()+".lock"), flock.SetPermissions(0o664))
	for {
		locked, err := lock.TryLock()
		if err != nil {
			return nil, &fs.PathError{Op: "lock", Path: lock.Path(), Err: err}
		}
		if locked {
			return lock, nil
		}
		waiting()
		if err := sleep(ctx, 100*time.Millisecond); err != nil {
			return nil, err
		}
	}
}

// symlink is a variable so that tests can take it away, as Windows does from most users.
var symlink = os.Symlink

// publish makes a blob appear in a snapshot.
func (c cache) publish(commit string, file File) error {
	return replace(c.entry(commit, file), func(path string) error {
		if symlink(filepath.Join("..", "..", "blobs", file.blob()), path) == nil {
			return nil
		}
		return os.Rename(c.blob(file), path) // the layout for systems without links
	})
}

// replace has create make a file beside path, and then puts that in its place in one step.
func replace(path string, create func(path string) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	temporary := path + "." + rand.Text()[:8] + ".tmp"
	defer os.Remove(temporary)
	if err := create(temporary); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}
