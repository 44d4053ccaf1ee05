package pdtb

import (
	"fmt"
	"slices"
	"sort"

	"github.com/hence/hence/data"
)

// Place gives the relations of a tokenised document their tokens: all that their
// spans touch, less the punctuation at the ends of an argument. Chars stay the
// corpus's own. It drops NoRel, which the shared tasks do not have.
func (c *Corpus) Place(doc *data.Document) {
	var kept []data.Relation
	for _, r := range doc.Relations {
		where := fmt.Sprintf("%s at %s", doc.ID, spans(r.Arg2.Chars))
		if r.Type == data.NoRel {
			c.Faults.add("NoRel rows left out", where)
			continue
		}
		var cut, empty bool
		for _, part := range r.Parts() {
			var cutsToken bool
			part.Tokens, cutsToken = touched(doc.Tokens, part.Chars)
			cut, empty = cut || cutsToken, empty || len(part.Chars) > 0 && len(part.Tokens) == 0
		}
		if empty {
			c.Faults.add("rows left out for a span without a word", where)
			continue
		}
		if cut {
			c.Faults.add("relations widened to whole tokens", where)
		}
		r.Arg1.Tokens, r.Arg2.Tokens = doc.Trimmed(r.Arg1.Tokens), doc.Trimmed(r.Arg2.Tokens)
		kept = append(kept, r)
	}
	doc.Relations = kept
}

func touched(tokens []data.Token, chars data.Span) (span data.Span, cutsToken bool) {
	inOrder := slices.SortedFunc(slices.Values(chars), func(a, b data.Range) int { return a.Start - b.Start })
	done := 0
	for _, r := range inOrder {
		first := sort.Search(len(tokens), func(i int) bool { return tokens[i].End > r.Start })
		end := sort.Search(len(tokens), func(i int) bool { return tokens[i].Start >= r.End })
		if first < end {
			cutsToken = cutsToken || tokens[first].Start < r.Start || tokens[end-1].End > r.End
			span, done = span.Append(data.Range{Start: max(first, done), End: end}), max(done, end)
		}
	}
	return span, cutsToken
}

// SharedTask returns a copy of a placed document with relations as the shared
// tasks give them: with CoNLL senses, and with the offsets of their tokens. A
// sense that stops above those, such as Comparison, is kept.
func (c *Corpus) SharedTask(doc *data.Document) *data.Document {
	converted := *doc
	converted.Relations = nil
	for _, r := range doc.Relations {
		own := r.Senses
		r.Senses = nil
		for _, sense := range own {
			if mapped, ok := sense.In(data.CoNLL); ok {
				r.Senses = appendNew(r.Senses, mapped)
			} else if _, known := data.ParseSense(string(sense)); known && sense != data.SenseHypophora {
				r.Senses = appendNew(r.Senses, sense)
			}
		}
		if len(r.Senses) == 0 {
			c.Faults.add("relations kept only among the corpus's own senses", fmt.Sprintf("%.60q in %s", own[0], doc.ID))
			continue
		}
		converted.Relations = append(converted.Relations, r)
	}
	converted.Locate()
	return &converted
}
