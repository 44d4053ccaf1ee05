package data

import "strings"

var ptbEscapes = strings.NewReplacer(
	"-LRB-", "(", "-RRB-", ")", "-LSB-", "[", "-RSB-", "]", "-LCB-", "{", "-RCB-", "}", `\/`, "/", `\*`, "*")

// Unescape undoes the Penn Treebank's spelling of brackets, quotes and slashes.
func Unescape(word string) string {
	switch word {
	case "``", "''":
		return `"`
	case "`":
		return "'"
	}
	if strings.Contains(word, "B-") || strings.Contains(word, `\`) {
		return ptbEscapes.Replace(word)
	}
	return word
}
