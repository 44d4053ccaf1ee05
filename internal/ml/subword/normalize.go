package subword

import (
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// normalizer is the reference's BertNormalizer.
type normalizer struct{ clean, spaceChinese, stripAccents, lowercase bool }

func (n *normalizer) options() []*bool {
	return []*bool{&n.clean, &n.spaceChinese, &n.stripAccents, &n.lowercase}
}

// normalize appends the normalised characters of text to out.
func (n *normalizer) normalize(out []rune, text string) []rune {
	if n.stripAccents {
		text = norm.NFD.String(text)
	}
	for _, r := range text {
		switch {
		case n.clean && isControl(r), n.stripAccents && unicode.Is(unicode.Mn, r):
		case n.spaceChinese && unicode.Is(unicode.Ideographic, r):
			out = append(out, ' ', r, ' ')
		case n.lowercase:
			out = append(out, unicode.ToLower(r))
		default:
			out = append(out, r)
		}
	}
	return out
}
