package token

import (
	"slices"
	"strings"

	"github.com/hence/hence/data"
)

// dropMarkup removes Markdown's paired emphasis marks, and all of a link but its
// text, from one paragraph's tokens. Marks without a partner stay.
func dropMarkup(tokens []data.Token) []data.Token {
	touchesNext := func(i int) bool { return i >= 0 && i+1 < len(tokens) && tokens[i].End == tokens[i+1].Start }
	wordAt := func(i int) bool { return isAlphanumeric(firstRune(tokens[i].Word)) }
	open := map[string]int{}
	var dropped []int
	for i := range tokens {
		switch mark := tokens[i].Word; mark {
		case "*", "**", "***", "_", "__", "___", "`", "~~":
			opener, isOpen := open[mark]
			if isOpen && touchesNext(i-1) && (!touchesNext(i) || !wordAt(i+1)) {
				dropped = append(dropped, opener, i)
				delete(open, mark)
			} else if touchesNext(i) && (!touchesNext(i-1) || !wordAt(i-1)) {
				open[mark] = i
			}
		case "[":
			open[mark] = i
		case "]":
			if opener, isOpen := open["["]; isOpen {
				if length := targetLength(tokens[i:]); length > 0 {
					dropped = append(dropped, opener)
					for j := range length {
						dropped = append(dropped, i+j)
					}
				}
				delete(open, "[")
			}
		}
	}
	if dropped == nil {
		return tokens
	}
	for _, i := range dropped {
		tokens[i].Word = ""
	}
	return slices.DeleteFunc(tokens, func(t data.Token) bool { return t.Word == "" })
}

// targetLength counts the tokens of "](address)", or returns 0.
func targetLength(tokens []data.Token) int {
	const longest = 40
	address := false
	for i := 1; i < min(len(tokens), longest) && tokens[i-1].End == tokens[i].Start && tokens[1].Word == "("; i++ {
		if tokens[i].Word == ")" && address {
			return i + 1
		}
		address = address || strings.ContainsAny(tokens[i].Word, "./#")
	}
	return 0
}
