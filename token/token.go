// Package token splits English text into tokens, and knows the places where a
// sentence certainly does or does not end.
//
// Tokens follow the conventions of the GUM and EWT treebanks: clitics and most
// hyphens stand alone, while abbreviations, numbers and addresses stay whole.
// Line wrapping, typography and markup do not change the result.
package token

import (
	"iter"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/prose"
)

// Read returns the tokens of a document's text, and its passages as if each
// were one sentence. It takes linear time. lexicon may be nil.
func Read(doc *data.Document, lexicon prose.Lexicon) (tokens []data.Token, passages []data.Sentence) {
	const bytesPerToken = 4
	tokens = make([]data.Token, 0, len(doc.Text)/bytesPerToken+1)
	placer := placer{text: doc.Text, counter: prose.NewCounter(doc.Text)}
	next := data.Sentence{NewParagraph: true}
	for p := range prose.Passages(doc, lexicon) {
		next.NewParagraph, next.Detached = next.NewParagraph || p.NewParagraph, next.Detached || p.Detached
		next.Start = len(tokens)
		tokens = appendTokens(tokens, p.Text)
		next.End = next.Start + len(placer.place(tokens[next.Start:], p))
		tokens = tokens[:next.End]
		if next.Len() > 0 {
			passages, next = append(passages, next), data.Sentence{}
		}
	}
	return tokens, passages
}

// Split is Read for a text whose markup and layout are to be told from itself.
func Split(text string) (tokens []data.Token, passages []data.Sentence) {
	return Read(&data.Document{Text: text}, nil)
}

// Words yields the words that Read would find, a passage at a time, without
// keeping the tokens. The slice is reused.
func Words(doc *data.Document) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		var tokens []data.Token
		var words []string
		for p := range prose.Passages(doc, nil) {
			tokens, words = appendTokens(tokens[:0], p.Text), words[:0]
			for i := range tokens {
				words = append(words, withoutSoftHyphens(tokens[i].Word))
			}
			if len(words) > 0 && !yield(words) {
				return
			}
		}
	}
}

// placer moves tokens from the bytes of their passages to the code points of the document's text.
type placer struct {
	text    string
	counter *prose.Counter
	end     int // of the last token, in bytes
}

// place returns the tokens that have a place: where one entity stands for two tokens, the second has none.
func (p *placer) place(tokens []data.Token, passage *prose.Passage) []data.Token {
	placed, previousEnd := tokens[:0], -1
	for _, t := range tokens {
		source := passage.Source(data.Range{Start: t.Start, End: t.End})
		if source.Start < p.end || source.Len() <= 0 {
			continue
		}
		if gap := p.text[p.end:source.Start]; gap != "" && gap != " " {
			t.AfterMarkup = p.end > 0 && span(gap, isSpace) < len(gap)
			t.Attached = previousEnd >= 0 && strings.Trim(passage.Text[previousEnd:t.Start], string(prose.CodeMark)) == ""
		}
		previousEnd, p.end = t.End, source.End
		t.Word, t.Start, t.End = withoutSoftHyphens(t.Word), p.counter.At(source.Start), p.counter.At(source.End)
		placed = append(placed, t)
	}
	return placed
}

func withoutSoftHyphens(word string) string {
	if strings.IndexByte(word, "\u00ad"[1]) < 0 {
		return word
	}
	return strings.ReplaceAll(word, "\u00ad", "")
}
