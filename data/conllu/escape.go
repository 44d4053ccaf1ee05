package conllu

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Items of MISC for what the format does not allow.
const (
	writtenItem = "Written" // the word as the text has it
	touchesItem = "Touches" // no space follows, although the text comment has one
)

// The escapes in MISC, which UDPipe and Stanza write: each character has the letter at its place.
const (
	escapedCharacters = " \t\r\n|\\"
	escapeLetters     = `strnp\`
)

var escapePattern = regexp.MustCompile(`\\([strnp\\]|u[[:xdigit:]]{4}|U[[:xdigit:]]{8})`)

// escapeItem also spells out other spaces, and text that is not composed.
func escapeItem(text string) string {
	var b strings.Builder
	composed := norm.NFC.IsNormalString("=" + text)
	for _, r := range text {
		switch i := strings.IndexRune(escapedCharacters, r); {
		case i >= 0:
			b.WriteString(`\` + escapeLetters[i:i+1])
		case !isSpace(r) && !unicode.IsControl(r) && !unicode.IsMark(r) && (composed || r < utf8.RuneSelf):
			b.WriteRune(r)
		case r > 0xFFFF:
			fmt.Fprintf(&b, `\U%08X`, r)
		default:
			fmt.Fprintf(&b, `\u%04X`, r)
		}
	}
	return b.String()
}

func unescapeItem(item string) string {
	if !strings.Contains(item, `\`) {
		return item
	}
	return escapePattern.ReplaceAllStringFunc(item, func(escape string) string {
		if i := strings.IndexByte(escapeLetters, escape[1]); i >= 0 {
			return escapedCharacters[i : i+1]
		}
		code, _ := strconv.ParseInt(escape[2:], 16, 32) // what is out of range becomes U+FFFD
		return string(rune(code))
	})
}
