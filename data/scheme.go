package data

import "strings"

// DetectScheme tells the dependency scheme from the labels in use. The schemes
// share many labels, so only those that one of them lacks count. A document too
// short to hold any of them is read the same way in all three, and counts as UD.
func DetectScheme(tokens []Token) Scheme {
	var labelled, ud, stanford, spacy bool
	for i := range tokens {
		label, _, _ := strings.Cut(tokens[i].Label, ":")
		labelled = labelled || label != ""
		switch label {
		case "obj", "obl", "flat", "fixed":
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
	}
	return UD
}
