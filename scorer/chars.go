package scorer

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hence/hence/data"
)

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if isLetterOrDigit(r) {
			return r
		}
		return -1
	}, text)
}

func countLetters(word string) int { return utf8.RuneCountInString(lettersOf(word)) }

// letterIndex numbers the letters and digits of a document.
type letterIndex struct {
	*data.Document
	slicer data.Slicer
	before []int // for each code point, and for the end
}

func newLetterIndex(source *data.Document) letterIndex {
	index := letterIndex{Document: source, slicer: data.NewSlicer(source.Text)}
	index.before = make([]int, 1, index.slicer.Len()+1)
	n := 0
	for _, r := range source.Text {
		n += one(isLetterOrDigit(r))
		index.before = append(index.before, n)
	}
	return index
}

// spansToLetters turns each span into the letters and digits that it covers,
// after which the exact rules apply.
func spansToLetters(documents []document, options Options) error {
	sources := make(map[string]*data.Document, len(options.Documents))
	for _, source := range options.Documents {
		sources[source.ID] = source
	}
	shifted := tally{}
	for _, d := range documents {
		if len(d.gold) == 0 {
			continue // nothing can match here
		}
		source := sources[d.id]
		if source == nil || source.Text == "" {
			return fmt.Errorf("matching by characters needs the raw text of document %q: give a dataset folder with raw/ as gold", d.id)
		}
		index := newLetterIndex(source)
		for side, items := range [][]*item{d.gold, d.system} {
			for _, it := range items {
				if err := index.convert(it); err != nil {
					return fmt.Errorf("%s relation %d: %w", [...]string{"gold", "system"}[side], it.relation.ID, err)
				}
				if side == 1 && index.misquotes(&it.relation.Arg2) {
					shifted[d.id]++
				}
			}
		}
	}
	if len(shifted) > 0 {
		options.warnf("the system's RawText is not what its offsets cover; they must count code points of the raw file: %v", shifted)
	}
	return nil
}

func (x letterIndex) misquotes(part *data.Part) bool {
	if part.Text == "" || len(part.Chars) == 0 {
		return false
	}
	covered := x.slicer.Join(part.Chars)
	return covered != part.Text && lettersOf(covered) != lettersOf(part.Text)
}

func (x letterIndex) convert(it *item) error {
	it.wordLength = countLetters
	spans := [...]*data.Span{&it.connective, &it.arg1, &it.arg2}
	for i, part := range it.relation.Parts() {
		chars := part.Chars
		if len(chars) == 0 && len(part.Tokens) > 0 {
			if err := x.CheckTokens(it.relation); err != nil {
				return fmt.Errorf("%w: output from another tokenisation needs CharacterSpanList", err)
			}
			for _, run := range part.Tokens {
				chars = append(chars, data.Range{Start: x.Tokens[run.Start].Start, End: x.Tokens[run.End-1].End})
			}
		}
		var letters data.Span
		for _, r := range asSet(chars) {
			if r.Start < 0 || r.End < r.Start || r.End >= len(x.before) {
				return fmt.Errorf("characters %d to %d lie outside document %q, which has %d: offsets count code points of the raw file",
					r.Start, r.End, x.ID, x.slicer.Len())
			}
			letters = letters.Append(data.Range{Start: x.before[r.Start], End: x.before[r.End]})
		}
		*spans[i] = letters
	}
	return nil
}
