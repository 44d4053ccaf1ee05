// Package hub fetches a model's files from the Hugging Face hub, into the cache that Python's huggingface_hub uses.
//
// It honours that library's HF_ENDPOINT, HF_HUB_OFFLINE and HF_HUB_DOWNLOAD_TIMEOUT, and finds the cache by
// HF_HUB_CACHE, HF_HOME or XDG_CACHE_HOME, in that order. It sends no token, so it fetches only public models.
package hub

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// ErrNotCached reports that a model's file is missing from the cache, or damaged there.
var ErrNotCached = errors.New("not in the Hugging Face cache")

// Progress is told how many bytes have arrived, of all that the cache lacked. It is called often, on the caller's
// goroutine. The count can fall, when a file has to start again.
type Progress func(done, total int64)

// Cached returns the folder that holds a model's files, having checked their sums. It never uses the network.
func Cached(model Model) (string, error) {
	cache, err := openCache(model)
	if err != nil {
		return "", err
	}
	return cache.find(model)
}

// Fetch returns the folder that holds a model's files, having downloaded those that were missing or damaged.
// A pinned model that is in the cache needs no network. Any other is taken from the cache if the hub does not say
// what is newest. Several processes may fetch at once. The progress function may be nil.
func Fetch(ctx context.Context, model Model, progress Progress) (string, error) {
	cache, err := openCache(model)
	if err != nil {
		return "", err
	}
	if offline() {
		folder, err := cache.find(model)
		if err != nil {
			return "", fmt.Errorf("%w; unset HF_HUB_OFFLINE to download it", err)
		}
		return folder, nil
	}
	if progress == nil {
		progress = func(int64, int64) {}
	}
	folder, err := fetch(ctx, cache, model, progress)
	switch {
	case err == nil:
		return folder, nil
	case ctx.Err() != nil:
		err = ctx.Err()
	case isDiskError(err):
		err = fmt.Errorf("%w: set HF_HUB_CACHE to a folder that you can write to and that has room", err)
	}
	return "", fmt.Errorf("cannot download %s: %w", model.Name, err)
}

func isDiskError(err error) bool {
	_, onPath := errors.AsType[*fs.PathError](err)
	_, onLink := errors.AsType[*os.LinkError](err)
	return onPath || onLink
}

func fetch(ctx context.Context, cache cache, model Model, progress Progress) (string, error) {
	client, err := newClient()
	if err != nil {
		return "", err
	}
	pinned, err := client.pin(ctx, model)
	if err != nil && ctx.Err() == nil {
		if folder, err := cache.find(model); err == nil {
			return folder, nil
		}
	}
	if isTransient(err) {
		err = retry(ctx, func() (advanced bool, err error) {
			pinned, err = client.pin(ctx, model)
			return false, err
		})
	}
	if err != nil {
		return "", err
	}
	if err := fetchMissing(ctx, client, cache, pinned, progress); err != nil {
		return "", err
	}
	// Only now, so that a branch never leads to half a snapshot.
	return cache.snapshot(pinned.Revision), cache.setCommit(model.Revision, pinned.Revision)
}

func fetchMissing(ctx context.Context, client *client, cache cache, model Model, progress Progress) error {
	var missing []File
	var done, total int64
	for _, file := range model.Files {
		if file.check(cache.entry(model.Revision, file)) != nil {
			missing = append(missing, file)
			total += file.Size
		}
	}
	for _, file := range missing {
		d := download{client, cache, model, file, func(n int64) { progress(done+n, total) }}
		if err := d.run(ctx); err != nil {
			return err
		}
		done += file.Size
		progress(done, total)
	}
	return nil
}
