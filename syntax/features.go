package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hence/hence/data"
	"github.com/hence/hence/lexical"
)

// form is all that the networks see of a token.
type form struct {
	word    string
	spacing spacing
}

// spacing says which neighbours a quote or hyphen touches. That tells opening
// from closing, and hyphens from dashes. Other words have none, so that the
// layout of a text cannot change its analysis.
type spacing uint8

const (
	touchesPrevious spacing = 1 << iota
	touchesNext
)

func formAt(tokens []data.Token, i int) form {
	t := &tokens[i]
	f := form{word: t.Word}
	const longestMark = len("”")
	if len(t.Word) > longestMark || t.End <= t.Start {
		return f
	}
	switch lexical.Fold(t.Word) {
	case `"`, "'", "-":
		if i > 0 && tokens[i-1].Touches(t) {
			f.spacing |= touchesPrevious
		}
		if i+1 < len(tokens) && t.Touches(&tokens[i+1]) {
			f.spacing |= touchesNext
		}
	}
	return f
}

// The kinds of feature. Models store keys made from them, so new ones go last.
const (
	suffixFeature = iota + 1
	prefixFeature
	shapeFeature
	spacingFeature
	clusterFeature
)

func feature(kind, value lexical.Key) lexical.Key {
	h := (value ^ kind<<56) * 0x9e3779b97f4a7c15
	return (h ^ h>>32) * 0xd6e8feb86659fd93
}

// appendFeatures adds the keys of a form's affixes, shape, spacing and clusters.
func appendFeatures(keys []lexical.Key, f form, clusters *lexical.Clusters) []lexical.Key {
	const longestSuffix, longestPrefix = 4, 3
	word := lexical.Fold(f.word)
	for n, start := 0, len(word); n < longestSuffix && start > 0; n++ {
		_, size := utf8.DecodeLastRuneInString(word[:start])
		start -= size
		keys = append(keys, feature(suffixFeature, lexical.LowerKeyOf(word[start:])))
	}
	for n, end := 0, 0; n < longestPrefix && end < len(word); n++ {
		_, size := utf8.DecodeRuneInString(word[end:])
		if end += size; n > 0 {
			keys = append(keys, feature(prefixFeature, lexical.LowerKeyOf(word[:end])))
		}
	}
	fine, coarse := shapes(word)
	keys = append(keys, feature(shapeFeature, fine), feature(shapeFeature, coarse))
	if f.spacing != 0 {
		keys = append(keys, feature(spacingFeature, lexical.KeyOf(word)+lexical.Key(f.spacing)))
	}
	path, found := clusters.Cluster(lexical.KeyOf(word))
	if !found {
		path, _ = clusters.Cluster(lexical.LowerKeyOf(lastPart(word)))
	}
	for _, turns := range [...]int{6, 10, lexical.MaxDepth} {
		keys = append(keys, feature(clusterFeature, lexical.Key(path.Prefix(turns))*64+lexical.Key(turns)))
	}
	return keys
}

// shapes hashes the classes of a word's characters, with runs cut to four, and
// says which classes it has at all, and which comes first.
func shapes(word string) (fine, coarse lexical.Key) {
	const longestRun = 4
	var last rune
	run := 0
	for i, r := range word {
		class := 0
		switch {
		case unicode.IsUpper(r):
			r, class = 'X', 1
		case unicode.IsLetter(r) || unicode.IsMark(r):
			r, class = 'x', 2
		case unicode.IsDigit(r):
			r, class = '0', 3
		case r == '-':
			class = 4
		case unicode.Is(unicode.Sc, r):
			r, class = '$', 5
		case r >= utf8.RuneSelf && unicode.IsSymbol(r):
			r, class = '©', 6
		}
		if coarse |= 1 << class; i == 0 {
			coarse |= 1 << (8 + class)
		}
		if r != last {
			last, run = r, 0
		}
		if run++; run <= longestRun {
			fine = feature(shapeFeature, fine+lexical.Key(r))
		}
	}
	return fine, coarse
}

// lastPart returns the part that heads a compound such as "stock-trading", or else the word.
func lastPart(word string) string {
	if i := strings.LastIndexAny(word, "-/"); i > 0 && i < len(word)-1 {
		return word[i+1:]
	}
	return word
}
