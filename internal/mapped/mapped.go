// Package mapped maps files into memory, and turns a change to one that is in
// use into an error. Otherwise a file that shrinks would kill the process.
package mapped

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"runtime/debug"
	"sync"

	"github.com/edsrzf/mmap-go"

	"github.com/hence/hence/internal/parallel"
)

// ErrChanged reports a file that was cut short or overwritten while it was mapped.
var ErrChanged = errors.New("the file was cut short or overwritten while in use: " +
	"start again, and replace such a file by renaming a new one over it")

// File is a file's content in memory. A nil File stands for content that cannot change.
type File struct {
	file    *os.File
	content mmap.MMap
	intact  func() bool

	mutex sync.Mutex
	seen  fs.FileInfo // when the content was last found intact
	err   error       // once it was not
}

// Open maps a regular file that is not empty, and passes its content to load.
// If the file's time changes later, intact is asked whether the content has.
func Open(path string, load func(content []byte) error, intact func() bool) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f := &File{file: file, intact: func() bool { return false }}
	f.seen, err = file.Stat()
	if err == nil {
		f.content, err = mmap.Map(file, mmap.RDONLY, 0)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s cannot be mapped into memory: %w", path, err), file.Close())
	}
	if err := f.Use(func() error { return load(f.content) }); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	f.intact = intact
	return f, nil
}

// Use runs work, which reads the content, and fails with ErrChanged if the file
// has changed. Work may share itself among goroutines only through parallel.For.
func (f *File) Use(work func() error) (err error) {
	if f == nil {
		return work()
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	if err := f.check(); err != nil {
		return err
	}
	defer func() {
		failure, changed := recover(), f.check()
		switch {
		case changed != nil: // other content can cause any panic, and any wrong result
			err = changed
		case f.isFault(failure): // the file was short for a moment, and is whole again
			err = f.changed()
		case failure != nil:
			panic(failure)
		}
	}()
	return work()
}

func (f *File) changed() error { return fmt.Errorf("%s: %w", f.file.Name(), ErrChanged) }

// isFault reports whether a panic came of reading this file's memory.
func (f *File) isFault(failure any) bool {
	if worker, ok := failure.(*parallel.Panic); ok {
		return f.isFault(worker.Value)
	}
	fault, ok := failure.(interface{ Addr() uintptr })
	return ok && fault.Addr()-reflect.ValueOf(f.content).Pointer() < uintptr(len(f.content))
}

func (f *File) check() error {
	now, err := f.file.Stat()
	f.mutex.Lock()
	defer f.mutex.Unlock()
	switch {
	case f.err != nil:
	case err != nil:
		return err
	case now.Size() != f.seen.Size(), !now.ModTime().Equal(f.seen.ModTime()) && !f.stillIntact():
		f.err = f.changed()
	default:
		f.seen = now
	}
	return f.err
}

func (f *File) stillIntact() (ok bool) {
	defer func() { _ = recover() }() // the file may shrink meanwhile
	return f.intact()
}

// Close releases the file. Nothing may read its content afterwards.
func (f *File) Close() error {
	if f == nil {
		return nil
	}
	return errors.Join(f.file.Close(), f.content.Unmap())
}
