package table

import "strings"

// Message makes an error fit for a terminal or a log: one line, and short however much input it quotes.
func Message(text string) string {
	const kept = 500 // bytes at each end, which have the place and the remedy
	if len(text) > 3*kept {
		text = strings.ToValidUTF8(text[:kept]+" … "+text[len(text)-kept:], "")
	}
	return OneLine(text)
}
