package analysis

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/attribution"
	"github.com/hence/hence/lexical"
)

// Traits are the yes-or-no facts about a token.
type Traits uint32

// The traits.
const (
	Punctuation Traits = 1 << iota
	Opening            // punctuation that belongs to what follows
	Capital
	Content // noun, verb or adjective
	Verb
	Finite
	Past
	Numeral
	Pronoun
	Speaker // first or second person
	Negation
	Speech // a verb that attributes what is said or thought
	Clause // heads a clause
	Negated
	subjectRole
	markerRole
	auxiliaryRole
	modifierRole
)

// Is reports whether any of the traits holds.
func (t Traits) Is(some Traits) bool { return t&some != 0 }

// Has is the key of those of some traits that hold.
func (t Traits) Has(some Traits) Key { return Key(t & some) }

// WordKey returns what Token.Word holds for a word.
func WordKey(word string) Key { return Key(lexical.LowerKeyOf(word)) }

// wordTraits is searched for every token, and most are not in it, so a small
// table is faster than a map.
var wordTraits = func() (table [1024]struct {
	word   Key
	traits Traits
}) {
	for _, list := range []struct {
		traits Traits
		words  string
	}{
		{Speaker, "i me my we us our you your"},
		{Negation, "not n't never no nor nothing none nobody neither"},
		{Speech, attribution.Verbs},
	} {
		for word := range strings.FieldsSeq(list.words) {
			key := WordKey(word)
			slot := key % Key(len(table))
			for table[slot].word != 0 {
				slot = (slot + 1) % Key(len(table))
			}
			table[slot].word, table[slot].traits = key, list.traits
		}
	}
	return table
}()

func traitsOf(t *data.Token, word Key) Traits {
	if data.IsPunctuation(t.Word) {
		if t.Tag == "``" || strings.ContainsAny(t.Word, "([{“‘") {
			return Punctuation | Opening
		}
		if t.Tag != "POS" {
			return Punctuation
		}
	}
	traits := tagTraits(t.Tag) | labelTraits(t.Label)
	if first, _ := utf8.DecodeRuneInString(t.Word); unicode.IsUpper(first) {
		traits |= Capital
	}
	for slot := word % Key(len(wordTraits)); wordTraits[slot].word != 0; slot = (slot + 1) % Key(len(wordTraits)) {
		if wordTraits[slot].word == word {
			traits |= wordTraits[slot].traits
		}
	}
	if !traits.Is(Verb) {
		traits &^= Speech
	}
	if traits.Is(auxiliaryRole) {
		traits &^= Content
	}
	return traits
}

func tagTraits(tag string) Traits {
	switch tag {
	case "NN", "NNS", "NNP", "NNPS", "JJ", "JJR", "JJS":
		return Content
	case "VB", "VBG", "VBN":
		return Content | Verb
	case "VBD":
		return Content | Verb | Finite | Past
	case "VBP", "VBZ":
		return Content | Verb | Finite
	case "MD":
		return Verb | Finite
	case "CD":
		return Numeral
	case "PRP", "PRP$":
		return Pronoun
	}
	return 0
}

func labelTraits(label string) Traits {
	switch label {
	case "nsubj", "nsubj:pass", "nsubj:outer", "nsubjpass", "csubj", "csubj:pass", "csubjpass", "expl":
		return subjectRole
	case "mark", "cc", "case":
		return markerRole
	case "aux", "aux:pass", "auxpass", "cop":
		return auxiliaryRole
	case "amod", "compound", "nn":
		return modifierRole
	}
	return 0
}
