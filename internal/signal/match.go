package signal

import (
	"cmp"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/outline"
)

// farthestPiece is the most tokens in the gap of a pair.
const farthestPiece = 60

// Match is a place where a phrase stands, perhaps in some other use.
type Match struct {
	*Entry
	Tokens data.Span
}

// At returns the phrases that begin at a token, the longest first.
func At(doc *outline.Doc, first int) []Match {
	t := lexicon().next[doc.Word(first)]
	if t == nil {
		return nil
	}
	matches := t.collect(nil, doc, nil, outline.Between(first, first+1))
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.Tokens.Len(), a.Tokens.Len()) })
	return matches
}

// collect appends the phrases that go on from some pieces, the last of which is still open.
func (t *trie) collect(matches []Match, doc *outline.Doc, closed data.Span, open data.Range) []Match {
	end := doc.Sentence(open.Start).End
	for _, entry := range t.entries {
		matches = append(matches, Match{entry, append(slices.Clip(closed), open)})
	}
	if open.End < end {
		if next := t.next[doc.Word(open.End)]; next != nil {
			matches = next.collect(matches, doc, closed, outline.Between(open.Start, open.End+1))
		}
	}
	if t.afterGap == nil {
		return matches
	}
	for i, found := open.End+1, len(matches); i < min(end, open.End+farthestPiece) && len(matches) == found; i++ {
		if next := t.afterGap.next[doc.Word(i)]; next != nil {
			matches = next.collect(matches, doc, append(slices.Clip(closed), open), outline.Between(i, i+1))
		}
	}
	return matches
}

// Identify returns the entry of a given signal, which may have modifiers, or nil.
func Identify(doc *outline.Doc, tokens data.Span) *Entry {
	for first := range tokens.All() {
		bare := tokens.Without(data.Span{outline.Between(0, first)})
		var listed *Entry
		for _, m := range At(doc, first) {
			if m.Use == None || !m.Tokens.Equal(bare) {
				continue
			}
			if _, _, inUse := m.Arguments(doc); inUse {
				return m.Entry
			}
			listed = cmp.Or(listed, m.Entry)
		}
		if listed != nil && (first == tokens.First() || listed.modifiable()) {
			return listed
		}
	}
	return nil
}
