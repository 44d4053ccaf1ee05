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
)

// Model is a sentence splitter, a tagger and a parser. It is immutable and safe for concurrent use.
type Model struct {
	embedding   *embedding
	splitter    *splitter
	parser      *parser
	transcripts *splitter // for text without punctuation; nil in the first format
	scratch     sync.Pool
}

// Load uses a part that Bytes wrote, in place. The part must not change.
func Load(part []byte) (*Model, error) {
	r := blob.NewReader(part)
	format := r.Int()
	if r.Err() == nil && format != firstFormat && format != transcriptsFormat {
		return nil, fmt.Errorf("syntax model has format %d, but this build reads up to %d: upgrade hence", format, transcriptsFormat)
	}
	e := getEmbedding(r)
	m := &Model{embedding: e, splitter: getSplitter(r, e.width), parser: getParser(r, e.width)}
	if format == transcriptsFormat {
		m.transcripts = getSplitter(r, e.width)
	}
	if err := r.Err(); err != nil {
		return nil, fmt.Errorf("syntax model: %w", err)
	}
	return m, nil
}

// Bytes returns the model as one part, which needs no other.
func (m *Model) Bytes() []byte {
	var w blob.Writer
	if m.transcripts == nil {
		w.Int(firstFormat)
	} else {
		w.Int(transcriptsFormat)
	}
	m.embedding.put(&w)
	m.splitter.put(&w)
	m.parser.put(&w)
	if m.transcripts != nil {
		m.transcripts.put(&w)
	}
	return w.Bytes()
}

// Vocabulary returns the words that the model knows, for Options.Vocabulary.
func (m *Model) Vocabulary() []lexical.Key { return slices.Clone(m.embedding.words.keys) }
