package files

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// draft is a hidden file or folder in which output is built.
type draft string

// drafts is locked by whatever makes, publishes or removes a file or folder, so
// that an interrupt never meets one of those half done.
var drafts = struct {
	sync.Mutex
	unfinished map[draft]bool
}{unfinished: map[draft]bool{}}

// abandon deletes the output in progress, and calls exit before any more can be made or published.
func abandon(exit func()) {
	drafts.Lock()
	defer drafts.Unlock()
	for d := range drafts.unfinished {
		_ = os.RemoveAll(string(d)) // the process is ending; nothing more can be done
	}
	exit()
}

func locked(change func() error) error {
	drafts.Lock()
	defer drafts.Unlock()
	return change()
}

func publish(move func() error) error {
	exitIfInterrupted()
	return locked(move)
}

func newDraft(folder string, create func(path string) error) (draft, error) {
	d := draft(filepath.Join(folder, ".hence-"+rand.Text()[:12]))
	return d, locked(func() error {
		err := create(string(d))
		if err == nil {
			drafts.unfinished[d] = true
		}
		return err
	})
}

func newDraftFile(folder string, mode fs.FileMode) (d draft, f *os.File, err error) {
	d, err = newDraft(folder, func(path string) (err error) {
		f, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		return err
	})
	return d, f, err
}

// discard removes what was not published.
func (d draft) discard() {
	_ = locked(func() error { // the error that led here is the one to report
		delete(drafts.unfinished, d)
		return os.RemoveAll(string(d))
	})
}

// takeAfter gives the draft the owner and mode of what it will replace.
func (d draft) takeAfter(old fs.FileInfo) error {
	if err := copyOwner(string(d), old); err != nil {
		return err
	}
	return os.Chmod(string(d), old.Mode())
}

// explain puts the user's path in the place of the draft's.
func (d draft) explain(path string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Path == string(d) {
		return cannotWrite(path, failed)
	}
	return err
}
