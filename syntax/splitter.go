package syntax

import (
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/vec"
	"github.com/hence/hence/syntax/internal/neural"
)

// The splitter reads a long paragraph in windows, each with some context on either side.
const (
	windowTokens  = 96
	contextTokens = 12
)

// The splitter's outputs for a token.
const (
	goesOn = iota
	endsSentence
	splitClasses
)

// splitter scores each token as the end of a sentence.
type splitter struct {
	encoder *neural.Encoder
	output  *neural.Dense
}

func (s *splitter) put(w *blob.Writer) {
	s.encoder.Put(w)
	s.output.Put(w)
}

func getSplitter(r *blob.Reader, inputs int) *splitter {
	encoder := neural.GetEncoder(r, inputs)
	return &splitter{encoder, neural.GetDense(r, encoder.Outputs())}
}

// window is a run of tokens to read, and the part of it to decide on.
type window struct{ read, decide data.Range }

func appendWindows(windows []window, paragraph data.Range) []window {
	for piece := range pieces(paragraph, windowTokens) {
		read := data.Range{Start: max(paragraph.Start, piece.Start-contextTokens), End: min(paragraph.End, piece.End+contextTokens)}
		windows = append(windows, window{read, piece})
	}
	return windows
}

// split returns the sentences of the given paragraphs.
func (m *Model) split(tokens []data.Token, paragraphs []data.Range, threads int) []data.Sentence {
	var windows []window
	for _, paragraph := range paragraphs {
		windows = appendWindows(windows, paragraph)
	}
	ends := make([]float32, len(tokens))
	read := func(w window) data.Range { return w.read }
	encodeAll(m, m.splitter.encoder, tokens, windows, read, threads, func(s *scratch, w window, encoded vec.Matrix) {
		m.splitter.output.Forward(&s.ends, encoded.RowRange(w.decide.Start-w.read.Start, w.decide.Len()))
		for i := range w.decide.Len() {
			ends[w.decide.Start+i] = s.ends.Row(i)[endsSentence] - s.ends.Row(i)[goesOn]
		}
	})
	var sentences []data.Sentence
	for _, paragraph := range paragraphs {
		for start := paragraph.Start; start < paragraph.End; {
			end := start + sentenceLength(ends[start:paragraph.End])
			sentences = append(sentences, data.Sentence{Range: data.Range{Start: start, End: end}, NewParagraph: start == paragraph.Start})
			start = end
		}
	}
	return sentences
}

// sentenceLength finds the first end in what is left of a paragraph. Where none
// comes in time, it takes the likeliest that does not leave a scrap.
func sentenceLength(ends []float32) int {
	const scrap = MaxSentence / 8
	if i := slices.IndexFunc(ends[:min(len(ends), MaxSentence)], func(score float32) bool { return score > 0 }); i >= 0 {
		return i + 1
	}
	if len(ends) <= MaxSentence {
		return len(ends)
	}
	return scrap + vec.ArgMax(ends[scrap:min(MaxSentence, len(ends)-scrap)]) + 1
}
