package prose

import (
	"strings"

	"golang.org/x/net/html"
)

var (
	notProse = setOf(`script style pre xmp textarea title template svg math noscript noframes noembed iframe select rt`)
	cells    = setOf(`table td th caption`)
	blocks   = setOf(`address article aside blockquote body button center dd details dialog div dl dt fieldset figcaption
		figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary tr ul`)

	htmlEscapes = pattern(`&#?[[:alnum:]]+;?`)
)

// htmlReader goes by tags and not by the tree, because only tags have offsets.
type htmlReader struct {
	*excerpt
	skipped string // the element that is being passed over
	depth   int    // of elements of that name
	inCode  bool
}

// readHTML adds the prose in a part of the original.
func readHTML(e *excerpt, start, end int) {
	r := htmlReader{excerpt: e}
	tokenizer := html.NewTokenizer(strings.NewReader(e.original[start:end]))
	for kind := tokenizer.Next(); kind != html.ErrorToken; kind = tokenizer.Next() {
		next := start + len(tokenizer.Raw())
		name, _ := tokenizer.TagName()
		switch {
		case r.depth > 0:
			r.skip(kind, string(name))
		case kind == html.TextToken && r.inCode:
			r.keepDecoded(start, next, htmlEscapes(), asOneWord)
		case kind == html.TextToken:
			r.keepDecoded(start, next, htmlEscapes(), onOneLine)
		default:
			r.tag(kind, string(name))
		}
		start = next
	}
	r.setCode(false)
}

func (r *htmlReader) skip(kind html.TokenType, name string) {
	switch {
	case name != r.skipped:
	case kind == html.StartTagToken:
		r.depth++
	case kind == html.EndTagToken:
		r.depth--
	}
}

func (r *htmlReader) tag(kind html.TokenType, name string) {
	switch {
	case name == "code":
		r.setCode(kind == html.StartTagToken)
	case name == "br":
		r.separate('\n')
	case cells[name]:
		r.separate(cellSeparator)
	case blocks[name]:
		r.separate(blockSeparator)
	}
	if notProse[name] && kind == html.StartTagToken {
		r.skipped, r.depth = name, 1
	}
}

func (r *htmlReader) separate(separator rune) {
	r.setCode(false)
	r.insert(string(separator))
}

func (r *htmlReader) setCode(inCode bool) {
	if inCode != r.inCode {
		r.insert(string(CodeMark))
	}
	r.inCode = inCode
}
