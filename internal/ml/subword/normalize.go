package subword

import (
	"cmp"
	"slices"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// normalizer is the reference's BertNormalizer.
type normalizer struct{ clean, spaceChinese, stripAccents, lowercase bool }

func (n *normalizer) options() []*bool {
	return []*bool{&n.clean, &n.spaceChinese, &n.stripAccents, &n.lowercase}
}

// normalize appends the normalised characters of text to out.
func (n *normalizer) normalize(out []rune, text string) []rune {
	for _, r := range text {
		switch traits := traitsOf(r); {
		case n.clean && traits.has(control):
		case n.spaceChinese && traits.has(chinese):
			out = append(out, ' ')
			out = n.appendCharacter(out, r)
			out = append(out, ' ')
		default:
			out = n.appendCharacter(out, r)
		}
	}
	if n.stripAccents {
		sortCombining(out)
		out = slices.DeleteFunc(out, func(r rune) bool { return traitsOf(r).has(accent) })
	}
	if n.lowercase {
		for i, r := range out {
			out[i] += runOf(r).toLower
		}
	}
	return out
}

func (n *normalizer) appendCharacter(out []rune, r rune) []rune {
	switch {
	case n.stripAccents && traitsOf(r).has(composed):
		return append(out, decompositions()[r]...)
	case n.lowercase && r == 'İ': // the only capital whose small form is two characters
		return append(out, 'i', '\u0307')
	}
	return append(out, r)
}

// decompositions holds what package norm would otherwise allocate for each word.
var decompositions = sync.OnceValue(func() map[rune][]rune {
	table := map[rune][]rune{}
	for i, run := range runs {
		for r := run.first; run.traits.has(composed) && r < runs[i+1].first; r++ {
			table[r] = []rune(norm.NFD.String(string(r)))
		}
	}
	return table
})

// sortCombining puts each stretch of combining characters in canonical order.
func sortCombining(characters []rune) {
	for start := 0; start < len(characters); {
		end := start
		for end < len(characters) && traitsOf(characters[end]).has(combining) {
			end++
		}
		if end-start > 1 {
			slices.SortStableFunc(characters[start:end], byCombiningClass)
		}
		start = end + 1
	}
}

func byCombiningClass(a, b rune) int {
	return cmp.Compare(norm.NFD.PropertiesString(string(a)).CCC(), norm.NFD.PropertiesString(string(b)).CCC())
}
