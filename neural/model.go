// Package neural is the accurate model: a pretrained encoder under small
// adapters, with heads that find where a relation is anchored, point at its
// arguments, and give its sense. It reads words, sentences and paragraphs, and no syntax.
//
// Train gives Adapters. With the Encoder that they were learned on, they make
// the two stored parts that Open takes.
package neural

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/nn"
	"github.com/hence/hence/internal/ml/subword"
	"github.com/hence/hence/internal/ml/transformer"
	"github.com/hence/hence/internal/proposal"
)

// Model proposes relations. It is immutable and safe for concurrent use.
type Model struct {
	network
	classes [2]*proposal.Classes // with a signal and without; nil if the training data had none
}

// Open uses the result of Encoder.Merge in place, with the heads that are stored among the adapters.
func Open(encoder []byte, adapters *Adapters) (*Model, error) {
	r, m := blob.NewReader(encoder), &Model{}
	m.tokenizer, m.encoder = subword.Read(r), transformer.Read(r)
	m.cloze = transformer.ReadCloze(r, m.encoder.Hidden)
	if err := r.Err(); err != nil {
		return nil, err
	}
	r.Require(fits(m.tokenizer, m.encoder.Config) == nil && (m.cloze == nil || m.cloze.Choices() == len(slotWords)))
	m.heads = newHeads(&nn.Parameters{}, m.encoder.Hidden, adapters.labels)
	r.Require(m.set.Restore(adapters.heads))
	for i, senses := range [][]data.Sense{m.labels.Signalled, m.labels.Unsignalled} {
		if len(senses) > 0 {
			m.classes[i] = proposal.NewClasses(senses)
		}
	}
	return m, r.Err()
}

// Adapters is all that training learns: the changes to the encoder, the heads and their labels.
type Adapters struct {
	labels         *labels
	encoder, heads nn.Stored
	weights        []byte // those two, as they are stored
}

func newAdapters(l *labels, weights []byte) (*Adapters, error) {
	r := blob.NewReader(weights)
	return &Adapters{l, nn.ReadStored(r), nn.ReadStored(r), weights}, r.Err()
}

// ReadAdapters uses the result of Bytes in place.
func ReadAdapters(part []byte) (*Adapters, error) {
	r, l := blob.NewReader(part), &labels{}
	r.Require(json.Unmarshal(blob.Get[byte](r), l) == nil && l.Temperatures[0] > 0 && l.Temperatures[1] > 0)
	weights := blob.Get[byte](r)
	if err := r.Err(); err != nil {
		return nil, err
	}
	return newAdapters(l, weights)
}

// Bytes returns the stored form.
func (a *Adapters) Bytes() []byte {
	text, _ := json.Marshal(a.labels) // it holds nothing that JSON cannot
	var w blob.Writer
	blob.Put(&w, text)
	blob.Put(&w, a.weights)
	return w.Bytes()
}

func (a *Adapters) rank() int { return transformer.RankOf(a.encoder) }

// Encoder is a pretrained encoder with its tokeniser.
type Encoder struct {
	tokenizer  *subword.Tokenizer
	pretrained *transformer.Pretrained
}

// LoadEncoder reads a BERT or RoBERTa model from a Hugging Face folder.
func LoadEncoder(folder string) (*Encoder, error) {
	pretrained, err := transformer.Load(folder)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(folder, "tokenizer.json")
	description, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	tokenizer, err := subword.Parse(description)
	if err == nil {
		err = fits(tokenizer, pretrained.Config)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &Encoder{tokenizer, pretrained}, nil
}

func fits(tokenizer *subword.Tokenizer, c transformer.Config) error {
	switch {
	case tokenizer.Size() > c.Vocabulary:
		return fmt.Errorf("it has %d pieces, but the encoder has only %d: use the encoder's own tokeniser",
			tokenizer.Size(), c.Vocabulary)
	case c.Positions < minPositions:
		return fmt.Errorf("its encoder reads only %d pieces at a time: use one that reads %d or more", c.Positions, minPositions)
	}
	return nil
}

// Merge returns the stored form of the encoder in int8, with the adapters' changes in its weights.
func (e *Encoder) Merge(a *Adapters) ([]byte, error) {
	set := &nn.Parameters{}
	changes := e.pretrained.NewAdapters(set, a.rank())
	if !set.Restore(a.encoder) || len(set.All) != len(a.encoder) {
		return nil, fmt.Errorf("the adapters were learned on an encoder of another shape than %+v", e.pretrained.Config)
	}
	var w blob.Writer
	e.tokenizer.Write(&w)
	e.pretrained.Merged(changes, e.sample()).Write(&w)
	e.pretrained.Cloze(slotPieces(e.tokenizer)).Write(&w)
	return w.Bytes(), nil
}
