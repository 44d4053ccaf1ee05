package lexical

import (
	"fmt"

	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/hashtable"
)

// MaxWords is the most words that a set of clusters or vectors can hold.
const MaxWords = hashtable.MaxRows

// Words is a model's clusters and vectors. Either half may be empty, and the
// zero value knows no word. It holds hashes, no text, and is safe for concurrent use.
type Words struct {
	Clusters
	Vectors
}

// NewWords pairs clusters with vectors. To replace one half of w, pass
// w.Clusters or w.Vectors as the other.
func NewWords(clusters Clusters, vectors Vectors) *Words { return &Words{clusters, vectors} }

// LoadWords uses a part that Bytes wrote, in place. The part must not change.
func LoadWords(part []byte) (*Words, error) {
	r := blob.NewReader(part)
	c := Clusters{classOf: hashtable.Read(r), paths: blob.Get[Path](r), splits: blob.Get[Path](r)}
	v := Vectors{rowOf: hashtable.Read(r), dimensions: r.Int(), scales: blob.Get[float32](r), values: blob.Get[int8](r)}
	r.Require(v.dimensions <= MaxDimensions && len(v.values) == len(v.scales)*v.dimensions)
	if err := r.Err(); err != nil {
		return nil, fmt.Errorf("word clusters and vectors: %w", err)
	}
	return NewWords(c, v), nil
}

// Bytes returns the words as one part of a model.
func (w *Words) Bytes() []byte {
	var b blob.Writer
	blob.Put(&b, w.classOf)
	blob.Put(&b, w.paths)
	blob.Put(&b, w.splits)
	blob.Put(&b, w.rowOf)
	b.Int(w.dimensions)
	blob.Put(&b, w.scales)
	blob.Put(&b, w.values)
	return b.Bytes()
}
