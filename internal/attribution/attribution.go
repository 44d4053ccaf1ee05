// Package attribution finds the words that only say who is speaking: "the company said".
//
// A Model, which is learned from RST units, serves the conventions. Without is
// the rule of the minimalist preset, which reads no dependencies.
package attribution

import (
	_ "embed"
	"fmt"
	"slices"
	"sync"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/outline"
)

// Phrase is an attribution. It has no punctuation at its ends.
type Phrase struct {
	data.Range
	Cue int // the word of saying or thinking
}

// Model answers three questions with one ranker: whether a word is a cue, and
// where its phrase starts and ends. It is immutable.
type Model struct {
	cues   outline.Words // the words that were cues in training
	ranker linear.Model[*choice]
}

//go:embed attribution.bin
var builtinPart []byte

// Builtin returns the model that tools/attribution learned from GUM.
var Builtin = sync.OnceValues(func() (*Model, error) { return Load(builtinPart) })

// Load reads what Train returned.
func Load(part []byte) (*Model, error) {
	r := blob.NewReader(part)
	cues := outline.WordsOf(r.Text())
	ranker, err := linear.Read(r, groups, 1)
	if err != nil {
		return nil, fmt.Errorf("the attribution model: %w", err)
	}
	return &Model{cues, ranker}, nil
}

// Find returns the attributions of a sentence in the order of their cues.
func (m *Model) Find(doc *outline.Doc, sentence data.Range) (found []Phrase) {
	for _, cue := range candidates(doc, sentence, m.cues) {
		if len(found) > 0 && found[len(found)-1].Contains(cue) || m.best(choicesOf(doc, cue, isCue)) == outline.None {
			continue
		}
		tokens := outline.Between(m.best(choicesOf(doc, cue, startsAt)), m.best(choicesOf(doc, cue, endsAt))+1)
		found = append(found, Phrase{tokens, cue})
	}
	return found
}

func (m *Model) best(choices []choice) int {
	scores := make([]float32, 0, len(choices))
	for i := range choices {
		scores = m.ranker.AppendScores(scores, &choices[i])
	}
	return choices[slices.Index(scores, slices.Max(scores))].at
}

// candidates lists the known cues of a sentence, and the words that govern a clause as a cue would.
func candidates(doc *outline.Doc, sentence data.Range, cues outline.Words) (found []int) {
	for i := sentence.Start; i < sentence.End; i++ {
		if mayBeCue(doc, i) && doc.Is(i, cues) {
			found = append(found, i)
		}
		if head := doc.Head(i); doc.Tokens[i].Label == "ccomp" && head != outline.None && !doc.IsMark(head) {
			found = append(found, head)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

var reporting = outline.WordsOf(Verbs + " according announced confirmed countered estimated estimates")

// IsSpeech reports whether a word is one of the common ones for passing on what another says or thinks.
func IsSpeech(doc *outline.Doc, i int) bool { return doc.Is(i, reporting) }

func mayBeCue(doc *outline.Doc, i int) bool {
	return doc.IsVerb(i) && doc.Label(i) != "aux" && doc.Label(i) != "cop" && !doc.IsMark(i)
}
