package searx

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/hence/hence/data"
	"github.com/hence/hence/implicit/crossarg"
	"github.com/hence/hence/lexical"
)

// Counts holds how often each word occurs in some text.
type Counts map[lexical.Key]int

// Add counts some tokens.
func (c Counts) Add(tokens []data.Token) {
	for i := range tokens {
		c[lexical.LowerKeyOf(tokens[i].Word)]++
	}
}

// phrase is the text of a bigram or query, with the logarithm of its words' counts.
type phrase struct {
	text       string
	commonness float64
}

// queries returns a target's "PreGram" "PosGram" queries, the rarest first, and of equals the longest.
func queries(target *crossarg.Pair, counts Counts) []string {
	var all []phrase
	seconds := phrases(target.Arg2, counts)
	for _, pre := range phrases(target.Arg1, counts) {
		for _, pos := range seconds {
			all = append(all, phrase{`"` + pre.text + `" "` + pos.text + `"`, pre.commonness + pos.commonness})
		}
	}
	slices.SortFunc(all, func(a, b phrase) int {
		return cmp.Or(cmp.Compare(a.commonness, b.commonness), len(b.text)-len(a.text), cmp.Compare(a.text, b.text))
	})
	texts := make([]string, len(all))
	for i := range all {
		texts[i] = all[i].text
	}
	return slices.Compact(texts)
}

func phrases(argument crossarg.Argument, counts Counts) (found []phrase) {
	const longest = 100 // bytes; anything longer is an address or debris
	for _, b := range argument.Bigrams() {
		words := argument[b.At : b.At+2]
		p := phrase{text: plain(words.String())}
		for _, t := range words {
			p.commonness += math.Log1p(float64(counts[lexical.LowerKeyOf(t.Word)]))
		}
		if p.text != "" && len(p.text) <= longest {
			found = append(found, p)
		}
	}
	return found
}

// plain keeps letters, digits and apostrophes. That leaves nothing that a server could
// read as a command (!bang, :language, <timeout, site:) or as the end of the quotation.
func plain(text string) string {
	return strings.Join(strings.FieldsFunc(lexical.Lower(text), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && r != '\''
	}), " ")
}
