package argid

import (
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/proposal"
)

// chooser is the Rules or a Ranker.
type chooser interface {
	Choose(*analysis.Doc, analysis.Site) (analysis.Link, bool)
	Write(*blob.Writer)
}

// arguments is the stage that turns the waiting sites into links.
type arguments struct {
	chooser
	finisher Finisher
}

func (a arguments) Run(doc *analysis.Doc, request proposal.Request) {
	for _, site := range doc.Sites {
		link, ok := a.Choose(doc, site)
		if ok && !request.Untrimmed {
			ok = a.finisher.Finish(doc, &link)
		}
		if ok {
			doc.Links = append(doc.Links, link)
		}
	}
	doc.Sites = nil
}
