package prose

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extended "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var (
	markdownEscapes = pattern(`&#?[[:alnum:]]+;|\\[[:punct:]]`)
	frontMatter     = pattern(`^(?:---\s*\n[\w-]+:(?s:.*?)\n(?:---|\.\.\.)|\+\+\+\s*\n(?s:.*?)\n\+\+\+)\s*\n`)

	// The footnote extension as a whole would drop the notes that nothing refers to.
	markdownParser = sync.OnceValue(func() parser.Parser {
		return goldmark.New(
			goldmark.WithParser(parser.NewParser(
				parser.WithBlockParsers(parser.DefaultBlockParsers()...),
				parser.WithInlineParsers(parser.DefaultInlineParsers()...),
				parser.WithParagraphTransformers(util.Prioritized(linkDefinitions{}, 100)),
			)),
			goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList),
			goldmark.WithParserOptions(
				parser.WithBlockParsers(util.Prioritized(extension.NewFootnoteBlockParser(), 999)),
				parser.WithInlineParsers(
					util.Prioritized(markLimit{}, 1),
					util.Prioritized(extension.NewFootnoteParser(), 101),
				),
			),
		).Parser()
	})
)

type markdownReader struct {
	*excerpt
	input []byte
	// A text that only looks like Markdown keeps its own layout: its indented
	// lines are prose, and its blank lines mean what they do in plain text.
	guessed bool
}

// readMarkdown adds the prose of the whole original.
func readMarkdown(e *excerpt, guessed bool) {
	r := markdownReader{e, markdownInput(e.original), guessed}
	var previous ast.Node
	for _, block := range leafBlocks(markdownParser().Parse(text.NewReader(r.input))) {
		if previous != nil {
			r.separate(previous, block)
		}
		r.block(block)
		previous = block
	}
}

// markdownInput hides, without moving anything, what goldmark would take for text.
func markdownInput(original string) []byte {
	input := []byte(original)
	if !strings.Contains(original, "\n") {
		input = bytes.ReplaceAll(input, []byte("\r"), []byte("\n"))
	}
	hidden := len(original) - len(strings.TrimPrefix(original, "\uFEFF"))
	hidden += len(frontMatter().Find(input[hidden:]))
	copy(input, bytes.Repeat([]byte("\n"), hidden))
	return input
}

// leafBlocks returns the blocks that hold text, in its order. In the tree, footnotes stand together.
func leafBlocks(root ast.Node) (leaves []ast.Node) {
	_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // this walker has no errors
		if !entering || n.Type() != ast.TypeBlock || n.Lines().Len() == 0 {
			return ast.WalkContinue, nil
		}
		leaves = append(leaves, n)
		return ast.WalkSkipChildren, nil
	})
	slices.SortStableFunc(leaves, func(a, b ast.Node) int { return startOf(a) - startOf(b) })
	return leaves
}

func startOf(block ast.Node) int { return block.Lines().At(0).Start }

func endOf(block ast.Node) int { return block.Lines().At(block.Lines().Len() - 1).Stop }

func (r markdownReader) separate(previous, block ast.Node) {
	switch {
	case previous.Kind() == extended.KindTableCell, block.Kind() == extended.KindTableCell:
		r.insert(string(cellSeparator))
	case r.guessed && isPlain(previous) && isPlain(block) && r.keepSpace(endOf(previous), startOf(block)):
	default:
		r.insert(string(blockSeparator))
	}
}

func isPlain(block ast.Node) bool {
	return block.Kind() == ast.KindParagraph || block.Kind() == ast.KindCodeBlock
}

// keepSpace adds a part of the original if that is only white space.
func (r markdownReader) keepSpace(start, end int) bool {
	if start > end || strings.TrimFunc(r.original[start:end], IsSpace) != "" {
		return false
	}
	r.keep(start, end)
	return true
}

func (r markdownReader) block(block ast.Node) {
	switch block := block.(type) {
	case *ast.HTMLBlock:
		readHTML(r.excerpt, startOf(block), max(endOf(block), block.ClosureLine.Stop))
	case *ast.CodeBlock:
		if r.guessed {
			r.keep(startOf(block), endOf(block))
		}
	case *ast.FencedCodeBlock:
		// In plain text, tildes underline a title.
		if r.guessed && strings.HasSuffix(strings.TrimSpace(r.original[:startOf(block)]), "~~~~") {
			r.keep(startOf(block), endOf(block))
		}
	default:
		r.inlines(block)
	}
}

func (r markdownReader) inlines(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Text:
			r.keepDecoded(n.Segment.Start, n.Segment.Stop, markdownEscapes(), func(s string) string { return s })
			if n.SoftLineBreak() || n.HardLineBreak() {
				r.insert("\n")
			}
		case *ast.CodeSpan:
			r.code(n)
		case *ast.AutoLink:
			label := string(n.Label(r.input))
			from := max(n.Pos(), r.last().source.End)
			if at := strings.Index(r.original[from:], label); at >= 0 {
				r.keep(from+at, from+at+len(label))
			}
		case *ast.RawHTML:
			readHTML(r.excerpt, n.Segments.At(0).Start, n.Segments.At(n.Segments.Len()-1).Stop)
		case *ast.Image:
		default:
			r.inlines(n)
		}
	}
}

func (r markdownReader) code(span *ast.CodeSpan) {
	r.insert(string(CodeMark))
	for n := span.FirstChild(); n != nil; n = n.NextSibling() {
		if part, ok := n.(*ast.Text); ok {
			start, end := part.Segment.Start, part.Segment.Stop
			r.replace(start, end, asOneWord(r.original[start:end]))
		}
	}
	r.insert(string(CodeMark))
}
