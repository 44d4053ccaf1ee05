package conllu

import (
	"strings"

	"github.com/hence/hence/data"
)

// universalTag derives UPOS from a token's Penn tag and dependency label.
func universalTag(t *data.Token) string {
	label, _, _ := strings.Cut(t.Label, ":")
	switch t.Tag {
	case "":
		return ""
	case "NN", "NNS":
		for _, ending := range [...]string{"thing", "one", "body"} {
			switch start, found := strings.CutSuffix(strings.ToLower(t.Word), ending); start {
			case "some", "any", "every", "no":
				if found {
					return "PRON"
				}
			}
		}
		return "NOUN"
	case "NNP", "NNPS":
		return where(label == "amod", "ADJ", "PROPN")
	case "VB", "VBD", "VBG", "VBN", "VBP", "VBZ":
		return where(label == "aux" || label == "cop", "AUX", "VERB")
	case "MD":
		return "AUX"
	case "JJ", "JJR", "JJS", "AFX":
		return "ADJ"
	case "RB", "RBR", "RBS", "WRB":
		return where(strings.EqualFold(t.Word, "not") || strings.EqualFold(t.Word, "n't") || strings.EqualFold(t.Word, "n’t"), "PART", "ADV")
	case "DT", "PDT", "WDT":
		return where(label == "det" || label == "", "DET", "PRON")
	case "PRP", "PRP$", "WP", "WP$", "EX":
		return "PRON"
	case "IN", "RP":
		return where(label == "mark", "SCONJ", "ADP")
	case "TO", "POS":
		return "PART"
	case "CC":
		return "CCONJ"
	case "CD", "LS":
		return "NUM"
	case "UH":
		return "INTJ"
	case "$", "#", "SYM":
		return "SYM"
	case ".", ",", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP":
		return "PUNCT"
	}
	return "X"
}

func where(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
