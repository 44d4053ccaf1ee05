package prose

import (
	"slices"
	"strings"
	"unicode"

	"github.com/abadojack/whatlanggo"

	"github.com/hence/hence/data"
)

// These are common in English and rare in other languages.
var englishWords = setOf(`the and of that with it you this they she have has had were are not but from which would
	because what there their been when about his your our can could should just most down out up get how who very see good
	into does did said him`)

// IsForeign reports whether a document is plainly not in English.
func IsForeign(doc *data.Document) bool {
	const sampled = 2000
	// Most documents show that they are English before their markup has to be read.
	if head := doc.Text[:min(len(doc.Text), sampled)]; !strings.Contains(head, "<") && looksEnglish(head) {
		return false
	}
	var sample strings.Builder
	for p := range Passages(doc, nil) {
		if sample.Len() > 4*sampled {
			break
		}
		sample.WriteString(p.Text[:min(len(p.Text), 4*sampled)] + " ")
	}
	text := sample.String()
	if looksEnglish(text) {
		return false
	}
	found := whatlanggo.Detect(text)
	if found.Script == nil || found.Lang == whatlanggo.Eng {
		return false
	}
	if found.Script != unicode.Latin {
		return true
	}
	const fewestWords = 5 // names and addresses, which any language has, do not count
	if len(slices.DeleteFunc(strings.Fields(text), func(word string) bool { return !isLowerWord(word) })) < fewestWords {
		return false
	}
	// The best guess may be close to a sister language, so it is held against English alone.
	pair := whatlanggo.Options{Whitelist: map[whatlanggo.Lang]bool{found.Lang: true, whatlanggo.Eng: true}}
	against := whatlanggo.DetectWithOptions(text, pair)
	return against.IsReliable()
}

// looksEnglish is true of a text with too few letters to tell, too.
func looksEnglish(text string) bool {
	const wordsPerEnglishWord, fewestBytes = 20, 12
	words, english, length := 0, 0, 0
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		words, length = words+1, length+len(word)
		if englishWords[strings.ToLower(word)] {
			english++
		}
	}
	return length < fewestBytes || wordsPerEnglishWord*english >= words
}
