package hub

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// download brings one file of a pinned model into the cache.
type download struct {
	client   *client
	cache    cache
	model    Model
	file     File
	progress func(done int64)
}

func (d download) run(ctx context.Context) error {
	lock, err := d.cache.lock(ctx, d.file, func() { d.progress(d.received()) })
	if err != nil {
		return err
	}
	defer lock.Close()
	// Another process may have brought it meanwhile, or another commit may have the same content.
	if d.file.check(d.cache.entry(d.model.Revision, d.file)) == nil {
		return nil
	}
	if d.file.check(d.cache.blob(d.file)) != nil {
		if err := d.fetchBlob(ctx); err != nil {
			return err
		}
	}
	return d.cache.publish(d.model.Revision, d.file)
}

// received returns how much of the file has arrived, in this run or an earlier one.
func (d download) received() int64 {
	info, err := os.Stat(d.cache.partial(d.file))
	if err != nil {
		return 0
	}
	return min(info.Size(), d.file.Size)
}

// fetchBlob completes the partial file, and gives it the blob's name only if its sum is right.
func (d download) fetchBlob(ctx context.Context) error {
	partial := d.cache.partial(d.file)
	inherited := d.received() > 0
	if err := d.complete(ctx, partial); err != nil {
		return err
	}
	err := d.file.check(partial)
	if err == nil {
		return os.Rename(partial, d.cache.blob(d.file))
	}
	if !errors.Is(err, errChecksum) {
		return err
	}
	if err := os.Remove(partial); err != nil {
		return err
	}
	if inherited { // the fault may lie in what an earlier run left
		return d.fetchBlob(ctx)
	}
	return fmt.Errorf("%s arrived, but %w: try again, and if that fails, %s", d.file.Name, errChecksum, checkRoute)
}

func (d download) complete(ctx context.Context, partial string) error {
	if err := os.MkdirAll(filepath.Dir(partial), 0o777); err != nil {
		return err
	}
	out, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	defer out.Close()
	err = retry(ctx, func() (bool, error) {
		before := d.received()
		err := d.resume(ctx, out, before)
		return d.received() > before, err
	})
	if isTransient(err) && d.received() > 0 {
		return fmt.Errorf("%w; the next try continues from byte %d of %s", err, d.received(), d.file.Name)
	}
	if err != nil {
		return err
	}
	return out.Sync()
}

// resume writes the file from offset on, for as long as one connection lasts.
func (d download) resume(ctx context.Context, out *os.File, offset int64) error {
	if offset == d.file.Size {
		return nil
	}
	content, offset, err := d.client.open(ctx, d.model, d.file, offset)
	if err != nil {
		return err
	}
	defer content.Close()
	buffer := make([]byte, 256<<10)
	for offset < d.file.Size {
		d.progress(offset)
		n, readErr := content.Read(buffer[:min(int64(len(buffer)), d.file.Size-offset)])
		// Writing by position keeps two processes from mixing their bytes where a file system ignores locks.
		if _, err := out.WriteAt(buffer[:n], offset); err != nil {
			return err
		}
		offset += int64(n)
		if readErr == io.EOF {
			readErr = io.ErrUnexpectedEOF
		}
		if readErr != nil && offset < d.file.Size {
			return d.client.connectionError(readErr)
		}
	}
	return nil
}
