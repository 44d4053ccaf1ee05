package neural

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/files"
)

const checkpointInterval = 2 * time.Minute

// fingerprint tells runs apart, by all that decides their result. It is taken before the first step.
func (t *training) fingerprint() string {
	hash := sha256.New()
	var start blob.Writer
	t.optimiser.Write(&start)
	hash.Write(start.Bytes())
	fmt.Fprintln(hash, t.Seed, t.LearningRate, t.encoder.Config)
	seen := map[*example]bool{}
	for _, w := range t.plan {
		fmt.Fprintln(hash, w.Range, w.core)
		if !seen[w.example] {
			seen[w.example] = true
			fmt.Fprintln(hash, w.pieces, w.Sentences, w.example.gold, w.example.units)
		}
	}
	return string(hash.Sum(nil))
}

func (t *training) save() error {
	if t.Checkpoint == "" {
		return nil
	}
	var w blob.Writer
	w.String(t.run)
	t.optimiser.Write(&w)
	return files.WriteBytes(t.Checkpoint, w.Bytes())
}

// interrupted saves the run, and says how to go on.
func (t *training) interrupted(cause error) error {
	if err := t.save(); err != nil || t.Checkpoint == "" {
		return errors.Join(cause, err)
	}
	return fmt.Errorf("%w at step %d of %d: train again in the same way to go on from %s",
		cause, t.optimiser.Done(), t.steps, t.Checkpoint)
}

func (t *training) resume() error {
	if t.Checkpoint == "" {
		return nil
	}
	t.run = t.fingerprint()
	content, err := os.ReadFile(t.Checkpoint)
	if errors.Is(err, fs.ErrNotExist) {
		return t.save() // so that a place that cannot be written shows now
	} else if err != nil {
		return err
	}
	r := blob.NewReader(content)
	if r.Text() != t.run {
		return fmt.Errorf("%s is not a checkpoint of this run: give the same data and options as before, or delete it",
			t.Checkpoint)
	}
	t.optimiser.Resume(r)
	if r.Err() != nil {
		return fmt.Errorf("the checkpoint %s is damaged: delete it to start again", t.Checkpoint)
	}
	return nil
}
