package data

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Head is a connective without its modifiers: "after" in "two weeks after".
type Head struct {
	Text  string // in lower case
	Words []int  // where its words stand among the connective's, from 0
	PDTB2 bool   // whether it is one of the 100 connectives of PDTB-2
}

// HeadOf finds the head of a connective whose words are separated by spaces,
// as in "if then". A string that is not a PDTB-2 connective, with or without
// known modifiers, is its own head, so it can test any words of a running text.
func HeadOf(connective string) Head {
	words := strings.Fields(strings.ToLower(connective))
	for skip := max(0, len(words)-longestConnective); skip < len(words); skip++ {
		head, ok := connectiveHeads()[strings.Join(words[skip:], " ")]
		if ok && IsModifier(words[:skip]) {
			return head.after(skip)
		}
	}
	return wholeHead(words)
}

// after returns the head with some modifiers before it.
func (h Head) after(modifiers int) Head {
	h.Words = slices.Clone(h.Words)
	for i := range h.Words {
		h.Words[i] += modifiers
	}
	return h
}

func wholeHead(words []string) Head {
	return Head{Text: strings.Join(words, " "), Words: slices.Collect(Span{{0, len(words)}}.All())}
}

const longestConnective = 8 // words

const pdtb2Connectives = `accordingly, additionally, after, afterward, also, alternatively, although, and, as,
as a result, as an alternative, as if, as long as, as soon as, as though, as well, because, before,
before and after, besides, but, by comparison, by contrast, by then, consequently, conversely, earlier,
either or, else, except, finally, for, for example, for instance, further, furthermore, hence, however, if,
if and when, if then, in addition, in contrast, in fact, in other words, in particular, in short, in sum,
in the end, in turn, indeed, insofar as, instead, later, lest, likewise, meantime, meanwhile, moreover,
much as, neither nor, nevertheless, next, nonetheless, nor, now that, on the contrary,
on the one hand on the other hand, on the other hand, once, or, otherwise, overall, plus, previously, rather,
regardless, separately, similarly, simultaneously, since, so, so that, specifically, still, then, thereafter,
thereby, therefore, though, thus, till, ultimately, unless, until, when, when and if, whereas, while, yet`

var connectiveHeads = sync.OnceValue(func() map[string]Head {
	// Forms that are not a head after free modifiers.
	heads := map[string]Head{
		"afterwards":        {Text: "afterward", Words: []int{0}},
		"as much as":        {Text: "much as", Words: []int{1, 2}},
		"so much as":        {Text: "much as", Words: []int{1, 2}},
		"except when":       {Text: "when", Words: []int{1}},
		"if only":           {Text: "if", Words: []int{0}},
		"in stark contrast": {Text: "in contrast", Words: []int{0, 2}},
		"in the mean time":  {Text: "in the mean time", Words: []int{0, 1, 2, 3}},
		"in the meantime":   {Text: "meantime", Words: []int{2}},
		"in the meanwhile":  {Text: "meanwhile", Words: []int{2}},
		"later on":          {Text: "later", Words: []int{0}},
		"since before":      {Text: "before", Words: []int{1}},
	}
	for connective := range strings.SplitSeq(pdtb2Connectives, ",") {
		head := wholeHead(strings.Fields(connective))
		heads[head.Text] = head
	}
	for form, head := range heads {
		head.PDTB2 = true
		heads[form] = head
	}
	return heads
})

const (
	modifyingAdverbs = `|almost|apparently|at least|back|especially|even|ever|immediately|in large part|in part|just|` +
		`largely|long|mainly|merely|mostly|not|only|particularly|partly|perhaps|possibly|precisely|presumably|` +
		`primarily|probably|reportedly|right|shortly|simply|sometimes|soon|typically|usually|`
	timeUnits  = `|second|minute|moment|hour|day|week|month|year|decade|century|centuries|time|`
	quantities = `|a|an|the|about|and|or|to|in|of|within|average|couple|few|first|full|fully|half|less|many|more|` +
		`nearly|several|some|than|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty|thirty|`
)

// IsModifier accepts, in lower case, adverbs, then at most one length of time: "just a day or two".
func IsModifier(words []string) bool {
	for n := 1; n <= min(3, len(words)); n++ {
		if listed(modifyingAdverbs, strings.TrimSuffix(strings.Join(words[:n], " "), ",")) {
			words, n = words[n:], 0
		}
	}
	hasUnit := false
	for _, word := range words {
		switch {
		case listed(timeUnits, strings.TrimSuffix(word, "s")) || listed(timeUnits, word):
			hasUnit = true
		case !listed(quantities, word) && !unicode.IsDigit(rune(word[0])):
			return false
		}
	}
	return hasUnit || len(words) == 0
}

func listed(list, item string) bool {
	return !strings.Contains(item, "|") && strings.Contains(list, "|"+item+"|")
}
