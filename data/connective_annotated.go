package data

import (
	"slices"
	"strings"
)

// HeadOfAnnotated is HeadOf for a string that is known to be one connective,
// such as a corpus's. Its other words must then be modifiers, so they need not
// be on a list: "roughly two weeks after", "in sharp contrast".
func HeadOfAnnotated(connective string) Head {
	whole := HeadOf(connective)
	if whole.PDTB2 {
		return whole
	}
	words := strings.Fields(whole.Text)
	for skip := max(0, len(words)-longestConnective); skip < len(words); skip++ {
		if head, ok := headAmong(words[skip:]); ok && modifies(words[:skip], head.Text) {
			return head.after(skip)
		}
	}
	return whole
}

const (
	// Any phrase can modify these: "at some point after", "no doubt because".
	freelyModified = `|after|afterward|as a result|as a result of|as if|as long as|as soon as|as though|because|` +
		`because of|before|due to|earlier|following|if|insofar as|later|now that|once|previously|prior to|since|` +
		`so that|thereafter|till|unless|until|when|whenever|while|`

	// Connectives of later corpora that take modifiers.
	laterConnectives = `|as a result of|because of|by|due to|following|in order|in order to|in response to|` +
		`prior to|upon|via|whenever|`

	// These take an adjective before their noun: "as a direct result".
	nounConnectives = `|as a result|by comparison|by contrast|in addition|in contrast|in fact|`

	// These are connectives of their own, never modifiers: "and later", "before or after".
	conjunctions = `|and|but|either|if|neither|nor|or|then|unless|when|whether|yet|`
)

// headAmong accepts words that are a connective from first to last.
func headAmong(words []string) (Head, bool) {
	phrase := strings.Join(words, " ")
	if head, ok := connectiveHeads()[phrase]; ok {
		return head, true
	}
	if listed(laterConnectives, phrase) {
		return wholeHead(words), true
	}
	noun := len(words) - 1
	for opening := 1; opening < min(noun, 3); opening++ {
		head := wholeHead(append(slices.Clone(words[:opening]), words[noun]))
		if listed(nounConnectives, head.Text) {
			head.Words[opening], head.PDTB2 = noun, true
			return head, true
		}
	}
	return Head{}, false
}

func modifies(words []string, head string) bool {
	if len(words) > 0 && listed(freelyModified, head) {
		return !listed(conjunctions, words[0]) && !listed(conjunctions, words[len(words)-1])
	}
	if listed(`|and|but|or|nor|also|`, head) { // the second half of "not merely ... but"
		return len(words) == 0
	}
	isAdverb := func(word string) bool { return strings.HasSuffix(strings.TrimSuffix(word, ","), "ly") }
	return IsModifier(slices.DeleteFunc(slices.Clone(words), isAdverb))
}
