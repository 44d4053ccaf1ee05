package explicit

import (
	"slices"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
)

// KeepPDTB2 cuts sites down to what PDTB-2 annotates: its own 100 connectives,
// with their modifiers, and no coordination of verb phrases.
func KeepPDTB2(doc *analysis.Doc, sites []analysis.Site) []analysis.Site {
	kept := sites[:0]
	for _, site := range sites {
		head := data.HeadOf(strings.ReplaceAll(PhraseOf(doc, site.Connective), gapMark, " "))
		if site.Kind != analysis.AtConnective || !head.PDTB2 {
			continue
		}
		if slices.Contains([]string{"and", "or", "but", "for"}, head.Text) && !doc.Initial(site.At) && !opensFullClause(doc, site.At) {
			continue
		}
		site.Connective = withModifier(doc, site.Connective)
		site.At = site.Connective.First()
		kept = append(kept, site)
	}
	return kept
}

// opensFullClause is also true where there is no tree to tell.
func opensFullClause(doc *analysis.Doc, conjunction int) bool {
	head := int(doc.Tokens[conjunction].Head)
	return head < conjunction || doc.Tokens[head].Subject != analysis.None
}
