package syntax

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/hence/hence/data"
)

// transcriptTest returns a test of whether a passage of a text lacks the punctuation
// that it should have. In a text that has some, a short passage may be one sentence.
func transcriptTest(text []data.Token) func(passage []data.Token) bool {
	const tokensPerMark, longestTitle, longestSentence = 60, 40, 80
	isBare := func(tokens []data.Token) bool {
		marks := 0
		for i := 0; i < len(tokens)-1 && tokensPerMark*marks < len(tokens); i++ {
			if word := tokens[i].Word; word == "," || word == ";" || isStop(word) {
				marks++
			}
		}
		return tokensPerMark*marks < len(tokens)
	}
	sample := text[:min(len(text), sampledTokens)]
	whollyBare := isBare(sample) && (len(sample) > longestTitle || caseOf(sample).capitalised == 0)
	return func(passage []data.Token) bool {
		return (whollyBare || len(passage) > longestSentence) && isBare(passage)
	}
}

func isStop(word string) bool { return strings.Trim(word, ".?!") == "" }

// What is added to the log odds of an end in a transcript. A missed end costs more
// relations than a false one, but a line among short lines is seldom two sentences.
const inParagraphBias, inLineBias = 0.7, -1.5

// scoreTranscript scores some passages without their letter case. The odd full stop still counts.
func (m *Model) scoreTranscript(ctx context.Context, tokens []data.Token, passages []data.Sentence,
	ends []float32, threads int) {
	tokens = slices.Clone(tokens)
	for _, p := range passages {
		for i := p.Start; i < p.End; i++ {
			tokens[i].Word = m.embedding.usualCase(tokens[i].Word)
		}
	}
	m.scoreEnds(ctx, m.transcripts, tokens, passages, ends, threads, transcriptEnd)
	for n, p := range passages {
		bias := float32(inParagraphBias)
		if !p.NewParagraph || n+1 < len(passages) && !passages[n+1].NewParagraph {
			bias = inLineBias
		}
		for i := p.Start; i < p.End; i++ {
			switch {
			case isStop(tokens[i].Word):
				ends[i] = 1
			case i+1 < p.End && data.IsPunctuation(tokens[i+1].Word):
				ends[i] = min(ends[i], 0)
			default:
				ends[i] += bias
			}
		}
	}
}

// transcriptEnd gives the log odds of an end.
func transcriptEnd(scores []float32) float32 {
	odds := func(class int) float64 { return math.Exp(float64(scores[class] - scores[endsSentence])) }
	return float32(-math.Log(odds(goesOn) + odds(pauses)))
}
