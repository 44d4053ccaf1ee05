package prose

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// mostMarks bounds the inline marks of one block: goldmark takes quadratic time over those without a partner.
const mostMarks = 1000

// markLimit comes before goldmark's inline parsers, and takes the marks past the limit for text.
type markLimit struct{}

type markCount struct {
	block ast.Node
	marks int
}

var markCountKey = parser.NewContextKey()

func (markLimit) Trigger() []byte { return []byte("*_~[]`<") }

func (markLimit) Parse(block ast.Node, reader text.Reader, context parser.Context) ast.Node {
	count, _ := context.Get(markCountKey).(*markCount)
	if count == nil || count.block != block {
		count = &markCount{block: block}
		context.Set(markCountKey, count)
	}
	count.marks++
	if count.marks <= mostMarks {
		return nil
	}
	_, rest := reader.PeekLine()
	reader.Advance(1)
	return ast.NewTextSegment(rest.WithStop(rest.Start + 1))
}

// linkDefinitions bounds goldmark's search for them, which is quadratic too.
type linkDefinitions struct{}

func (linkDefinitions) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	if paragraph.Lines().Len() <= mostMarks {
		parser.LinkReferenceParagraphTransformer.Transform(paragraph, reader, context)
	}
}
