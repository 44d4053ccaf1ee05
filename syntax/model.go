// Package syntax splits English text into sentences, gives its words Penn
// Treebank tags, and parses them into Universal Dependencies.
//
// Two small bidirectional LSTMs read the same word vectors. One finds the ends
// of sentences. The other tags, and scores every arc for a projective decoder.
package syntax

import (
	"fmt"
	"slices"
	"sync"

	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/lexical"
)

// formatVersion changes with the layout of a part or the meaning of a feature.
const formatVersion = 1

// Model is a sentence splitter, a tagger and a parser. It is immutable and safe for concurrent use.
type Model struct {
	embedding *embedding
	splitter  *splitter
	parser    *parser
	scratch   sync.Pool
}

// Load uses a part that Bytes wrote, in place. The part must not change.
func Load(part []byte) (*Model, error) {
	r := blob.NewReader(part)
	if version := r.Int(); r.Err() == nil && version != formatVersion {
		return nil, fmt.Errorf("syntax model has format %d, but this build reads %d: train it again", version, formatVersion)
	}
	e := getEmbedding(r)
	m := &Model{embedding: e, splitter: getSplitter(r, e.width), parser: getParser(r, e.width)}
	if err := r.Err(); err != nil {
		return nil, fmt.Errorf("syntax model: %w", err)
	}
	return m, nil
}

// Bytes returns the model as one part, which needs no other.
func (m *Model) Bytes() []byte {
	var w blob.Writer
	w.Int(formatVersion)
	m.embedding.put(&w)
	m.splitter.put(&w)
	m.parser.put(&w)
	return w.Bytes()
}

// Vocabulary returns the words that the model knows, for Options.Vocabulary.
func (m *Model) Vocabulary() []lexical.Key { return slices.Clone(m.embedding.words.keys) }
