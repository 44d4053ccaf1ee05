// Package syntax splits English text into sentences, gives its words Penn
// Treebank tags, and parses them into Universal Dependencies.
//
// Three small bidirectional LSTMs read the same word vectors. One finds the ends
// of sentences, and one does so where there is no punctuation. The third tags,
// and scores every arc for a projective decoder.
package syntax

import (
	"fmt"
	"slices"
	"sync"

	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/lexical"
)

// A part's format changes with its layout or the meaning of a feature.
const (
	firstFormat       = 1
	transcriptsFormat = 2 // adds the splitter of transcripts at the end
	int8Format        = 3 // has the layers in int8, and says whether that splitter follows
)

// Model is a sentence splitter, a tagger and a parser. It is immutable and safe for concurrent use.
type Model struct {
	embedding   *embedding
	splitter    *splitter
	parser      *parser
	transcripts *splitter // for text without punctuation; may be nil
	scratch     sync.Pool
}

// Load uses a part that Bytes wrote, in place. The part must not change.
func Load(part []byte) (*Model, error) {
	r := reader{Reader: blob.NewReader(part)}
	r.format = r.Int()
	if r.Err() == nil && (r.format < firstFormat || r.format > int8Format) {
		return nil, fmt.Errorf("syntax model has format %d, but this build reads up to %d: upgrade hence", r.format, int8Format)
	}
	e := getEmbedding(r.Reader)
	m := &Model{embedding: e, splitter: r.splitter(e.width), parser: r.parser(e.width)}
	if r.format == transcriptsFormat || r.format == int8Format && r.Int() == 1 {
		m.transcripts = r.splitter(e.width)
	}
	if err := r.Err(); err != nil {
		return nil, fmt.Errorf("syntax model: %w", err)
	}
	return m, nil
}

// Bytes returns the model as one part, which needs no other.
func (m *Model) Bytes() []byte {
	var w blob.Writer
	w.Int(int8Format)
	m.embedding.put(&w)
	m.splitter.put(&w)
	m.parser.put(&w)
	if m.transcripts == nil {
		w.Int(0)
	} else {
		w.Int(1)
		m.transcripts.put(&w)
	}
	return w.Bytes()
}

// Vocabulary returns the words that the model knows, for Options.Vocabulary.
func (m *Model) Vocabulary() []lexical.Key { return slices.Clone(m.embedding.words.keys) }
