package data

import "strings"

// DetectScheme tells the dependency scheme from the labels in use. The schemes
// share many labels, so only those that one of them lacks count. A document too
// short to hold any of them counts as UD.
func DetectScheme(tokens []Token) Scheme { return detectScheme(tokens, UD) }

// Follows reports whether the document's dependencies can be read as the given
// scheme, as those of a very short one can be in several.
func (d *Document) Follows(scheme Scheme) bool {
	return d.Scheme == scheme || d.Scheme == UD && detectScheme(d.Tokens, scheme) == scheme
}

func detectScheme(tokens []Token, undecided Scheme) Scheme {
	var labelled, ud, stanford, spacy bool
	for i := range tokens {
		label, _, _ := strings.Cut(tokens[i].Label, ":")
		labelled = labelled || label != ""
		switch label {
		case "obj", "obl", "flat", "fixed", "case":
			ud = true
		case "ROOT", "attr", "relcl", "dative":
			spacy = true
		case "nn", "dobj", "pobj", "prep", "pcomp", "poss", "possessive", "rcmod", "vmod", "num", "neg", "nsubjpass", "auxpass":
			stanford = true
		}
	}
	switch {
	case !labelled:
		return NoScheme
	case spacy || ud && stanford:
		return OtherScheme
	case stanford:
		return Stanford
	case ud:
		return UD
	}
	return undecided
}

// HasPennTags reports whether at least half of the tokens have a tag of the Penn Treebank's set.
func HasPennTags(tokens []Token) bool {
	known := 0
	for i := range tokens {
		switch tokens[i].Tag {
		case "CC", "CD", "DT", "EX", "FW", "IN", "JJ", "JJR", "JJS", "LS", "MD", "NN", "NNS", "NNP", "NNPS", "PDT", "POS", "PRP", "PRP$",
			"RB", "RBR", "RBS", "RP", "SYM", "TO", "UH", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "WDT", "WP", "WP$", "WRB",
			".", ",", ":", "``", "''", "-LRB-", "-RRB-", "$", "#", "HYPH", "NFP", "ADD", "AFX", "GW":
			known++
		}
	}
	return 2*known >= len(tokens)
}
