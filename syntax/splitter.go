package syntax

import (
	"context"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/ml/nn"
	"github.com/hence/hence/token"
)

// The splitter reads a long paragraph in windows, each with some context on either side.
const (
	windowTokens  = 96
	contextTokens = 12
)

// A splitter's outputs for a token.
const (
	goesOn = iota
	endsSentence
	pauses // a comma or the like is missing; only the splitter of transcripts learns this
)

// splitter scores each token as the end of a sentence.
type splitter struct {
	encoder *nn.LSTM
	output  nn.Dense
}

func (s *splitter) put(w *blob.Writer) {
	s.encoder.Write(w)
	s.output.Write(w)
}

func (r reader) splitter(inputs int) *splitter {
	encoder := r.lstm(inputs)
	return &splitter{encoder, r.dense(encoder.Outputs(), pauses+1)}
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

// split returns the sentences of the given passages.
func (m *Model) split(ctx context.Context, written []data.Token, passages []data.Sentence,
	lines data.Lines, threads int) []data.Sentence {
	var punctuated, bare []data.Sentence
	isTranscript := transcriptTest(written)
	tokens := m.embedding.recased(written, passages)
	for _, p := range passages {
		if m.transcripts != nil && isTranscript(tokens[p.Start:p.End]) {
			bare = append(bare, p)
		} else {
			punctuated = append(punctuated, p)
		}
	}
	ends := make([]float32, len(tokens))
	m.scoreEnds(ctx, m.splitter, tokens, punctuated, ends, threads, func(scores []float32) float32 {
		return scores[endsSentence] - scores[goesOn]
	})
	if len(bare) > 0 {
		m.scoreTranscript(ctx, tokens, bare, ends, threads)
	}
	var sentences []data.Sentence
	for _, p := range passages {
		scores := ends[p.Start:p.End]
		token.SettleEnds(tokens[p.Start:p.End], scores)
		if lines == data.SentenceLines {
			forbidEnds(scores)
		}
		for s := p; s.Start < p.End; s = (data.Sentence{Range: data.Range{Start: s.End}}) {
			s.End = s.Start + sentenceLength(ends[s.Start:p.End])
			sentences = append(sentences, s)
		}
	}
	return sentences
}

// scoreEnds fills in the score of each token of some passages.
func (m *Model) scoreEnds(ctx context.Context, with *splitter, tokens []data.Token, passages []data.Sentence,
	ends []float32, threads int, score func(outputs []float32) float32) {
	var windows []window
	for _, p := range passages {
		windows = appendWindows(windows, p.Range)
	}
	read := func(w window) data.Range { return w.read }
	encodeAll(ctx, m, with.encoder, tokens, windows, read, threads, func(s *scratch, batch []window, encoded *nn.Tensor) {
		scores, first := with.output.Forward(&s.graph, encoded), 0
		for _, w := range batch {
			for i := w.decide.Start; i < w.decide.End; i++ {
				ends[i] = score(scores.Row(first + i - w.read.Start))
			}
			first += w.read.Len()
		}
	})
}

// forbidEnds keeps the order of the scores, which says where to cut a sentence that is too long.
func forbidEnds(scores []float32) {
	greatest := slices.Max(scores)
	for i := range scores {
		scores[i] -= greatest
	}
}

// sentenceLength finds the first end in what is left of a passage. Where none
// comes in time, it takes the likeliest that does not leave a scrap.
func sentenceLength(ends []float32) int {
	const scrap = MaxSentence / 8
	if i := slices.IndexFunc(ends[:min(len(ends), MaxSentence)], func(score float32) bool { return score > 0 }); i >= 0 {
		return i + 1
	}
	if len(ends) <= MaxSentence {
		return len(ends)
	}
	return scrap + kernel.ArgMax(ends[scrap:min(MaxSentence, len(ends)-scrap)]) + 1
}
