package files

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
)

// Write calls fill with a buffered writer and puts the result at path only if
// all went well. Until then, a file that is already there stays as it was, and
// afterwards it has its mode, owner and links. A name that ends in .gz is gzipped.
func Write(path string, fill func(io.Writer) error) error {
	switch extension := strings.ToLower(filepath.Ext(path)); extension {
	case ".bz2", ".xz", ".zst":
		return fmt.Errorf("cannot write %s: use .gz, or pipe the output to a program that makes %s", path, extension)
	case ".gz":
		return WriteVerbatim(path, func(w io.Writer) error {
			compressed := gzip.NewWriter(w)
			if err := Buffered(compressed, fill); err != nil {
				return err
			}
			return compressed.Close()
		})
	}
	return WriteVerbatim(path, fill)
}

// WriteBytes is Write for content that is already in memory.
func WriteBytes(path string, content []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// WriteVerbatim is Write without compression, whatever the name.
func WriteVerbatim(path string, fill func(io.Writer) error) error {
	target, err := Target(path)
	if err != nil {
		return cannotWrite(path, err)
	}
	descriptor := descriptorPath().FindStringSubmatch(target)
	old, _ := os.Stat(target) // nil if there is no file yet
	switch {
	case descriptor != nil && descriptor[1] == "1":
		return Buffered(os.Stdout, fill)
	case descriptor != nil && descriptor[1] == "2":
		return Buffered(os.Stderr, fill)
	case descriptor != nil || old != nil && !old.Mode().IsRegular():
		// What a shell has opened, like a device or pipe, cannot be replaced, only written to.
		f, err := os.OpenFile(target, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return cannotWrite(path, err)
		}
		return fillFile(f, fill)
	case old != nil:
		return replace(path, target, old, fill)
	}
	draft, f, err := newDraftFile(filepath.Dir(target), 0o666)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer draft.discard()
	if err := fillFile(f, fill); err != nil {
		return draft.explain(path, err)
	}
	return publish(func() error { return os.Rename(string(draft), target) })
}

// replace renames a draft over a file. Where that would change the owner, part
// it from its other names or is not allowed, it copies the finished draft into it.
func replace(path, target string, old fs.FileInfo, fill func(io.Writer) error) error {
	if err := checkWritable(target, old); err != nil {
		return cannotWrite(path, err)
	}
	draft, f, err := newDraftFile(filepath.Dir(target), 0o600)
	beside := err == nil
	if !beside {
		draft, f, err = newDraftFile(os.TempDir(), 0o600)
	}
	if err != nil {
		return cannotWrite(path, err)
	}
	defer draft.discard()
	if err := fillFile(f, fill); err != nil {
		return draft.explain(path, err)
	}
	return publish(func() error {
		if beside && !hasOtherNames(old) && draft.takeAfter(old) == nil && os.Rename(string(draft), target) == nil {
			return nil
		}
		return copyInto(target, string(draft))
	})
}

func checkWritable(path string, info fs.FileInfo) error {
	if info.Mode().Perm()&0o222 == 0 {
		return errors.New("the file is read-only")
	}
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return f.Close()
}

func copyInto(target, source string) error {
	from, err := os.Open(source)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.OpenFile(target, os.O_WRONLY|os.O_TRUNC, 0)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return cmp.Or(err, to.Close())
}

var descriptorPath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^/(?:dev|proc/.+)/fd/(\d+)$`) })

// Target follows links to the file that writing to a path would fill, which need not exist yet.
func Target(path string) (string, error) {
	const mostLinks = 40
	for range mostLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(cmp.Or(folder, "."))
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		link, err := os.Readlink(path)
		if err != nil || descriptorPath().MatchString(path) {
			return path, nil
		}
		path = link
		if !filepath.IsAbs(link) {
			path = folder + string(filepath.Separator) + link // Join would drop a ".." that follows a link
		}
	}
	return "", errors.New("its links form a loop")
}

func cannotWrite(path string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

func fillFile(f *os.File, fill func(io.Writer) error) error {
	return cmp.Or(Buffered(f, fill), f.Close())
}

// Buffered calls fill with a buffer around w. What was written before an error
// still reaches w.
func Buffered(w io.Writer, fill func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(w, bufferSize)
	return cmp.Or(fill(buffered), buffered.Flush())
}
