package prose

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"github.com/hence/hence/data"
)

// What the readers of markup put between blocks.
const (
	blockSeparator = '\u2029'
	cellSeparator  = '\x1e'
)

// pattern compiles on first use, which keeps the program's start quick.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

const htmlTag = `(?i:</(?:p|div|span|a|b|i|em|strong|li|td|h[1-6]|body|html)>|<(?:br ?/?|p)>)`

var (
	htmlPage     = pattern(`(?i)^(?:<\?xml[^>]*>\s*|<!--(?s:.*?)-->\s*)*<(?:!doctype html|html|head|body)\b`)
	htmlFragment = pattern(htmlTag)
	markdownLine = pattern("^ *```|^#{1,6} \\S|^[ :|-]*(?:-- ?:?\\||\\| ?:?--)[ :|-]*$|\\]\\([^ )]*[./#]|" +
		"(?:^|[^\\pL\\pN*_`])(?:\\*\\*[^ *][^*]*\\*\\*|\\*+\\pL[^*]*[^ *]\\*|_+\\pL[^_]*[^ _]_|`[^ `'][^`']*`|~~\\pL)")
	entity = pattern(`&(?:amp|lt|gt|quot|nbsp|[lr][sd]quo|[mn]dash|#\d+|#x[[:xdigit:]]+);`)
)

// unmark returns a document's text without its markup, and what a line break means in the result.
func unmark(doc *data.Document) (*excerpt, data.Lines) {
	e := &excerpt{original: doc.Text}
	switch markupOf(doc) {
	case data.HTML:
		readHTML(e, 0, len(doc.Text))
	case data.Markdown:
		readMarkdown(e, doc.Markup == data.AutoMarkup)
	default:
		e.keep(0, len(doc.Text))
	}
	if doc.Markup == data.Markdown {
		return e, cmp.Or(doc.Lines, data.WrappedLines)
	}
	return e, doc.Lines
}

// markupOf takes text with a few tags or entities for Markdown, which may hold them.
func markupOf(doc *data.Document) data.Markup {
	if doc.Markup != data.AutoMarkup {
		return doc.Markup
	}
	text := strings.TrimLeftFunc(doc.Text, IsSpace)
	startsWithTag := strings.HasPrefix(text, "<")
	switch {
	case IsHTMLPage(text):
		return data.HTML
	case anyLine(text, "*_`#|]~", markdownLine):
		return data.Markdown
	case startsWithTag && anyLine(text, "<", htmlFragment):
		return data.HTML
	case anyLine(text, "<", htmlFragment), entity().MatchString(text):
		return data.Markdown
	}
	return data.PlainText
}

// IsHTMLPage reports whether a text begins as a whole page does.
func IsHTMLPage(text string) bool {
	const sampled = 4096
	text = strings.TrimLeftFunc(text, IsSpace)
	return strings.HasPrefix(text, "<") && htmlPage().MatchString(text[:min(len(text), sampled)])
}

// anyLine tries a pattern on just the lines that have one of some characters, which is much faster.
func anyLine(text, characters string, expression func() *regexp.Regexp) bool {
	for line := range strings.Lines(text) {
		isInLine := func(c rune) bool { return strings.IndexByte(line, byte(c)) >= 0 }
		if strings.ContainsFunc(characters, isInLine) && expression().MatchString(strings.TrimRight(line, "\r\n")) {
			return true
		}
	}
	return false
}

// keepDecoded adds a part of the original through spell, with what escapes matches undone.
func (e *excerpt) keepDecoded(start, end int, escapes *regexp.Regexp, spell func(string) string) {
	at := start
	if strings.ContainsAny(e.original[start:end], `&\`) {
		for _, match := range escapes.FindAllStringIndex(e.original[start:end], -1) {
			e.replace(at, start+match[0], spell(e.original[at:start+match[0]]))
			at = start + match[1]
			escape := strings.TrimPrefix(e.original[start+match[0]:at], `\`)
			e.replace(start+match[0], at, spell(html.UnescapeString(escape)))
		}
	}
	e.replace(at, end, spell(e.original[at:end]))
}

// These keep a text's length, so that it still maps byte for byte.
var (
	onOneLine = strings.NewReplacer("\n", " ", "\r", " ", "\t", " ", "\f", " ").Replace
	asOneWord = strings.NewReplacer("\n", "_", "\r", "_", "\t", "_", "\f", "_", " ", "_").Replace
)
