package argid

import (
	"slices"

	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/proposal"
)

// chooser is the Rules or a Ranker.
type chooser interface {
	Choose(doc *analysis.Doc, site analysis.Site, rivals bool) (analysis.Link, bool)
	Write(*blob.Writer)
}

// arguments is the stage that turns the waiting sites into links.
type arguments struct {
	chooser
	finisher Finisher
}

func (a arguments) Run(doc *analysis.Doc, request proposal.Request) {
	for _, site := range doc.Sites {
		link, ok := a.Choose(doc, site, request.Rivals)
		if ok && !request.Untrimmed {
			ok = a.finisher.Finish(doc, &link)
			for i := range link.Rivals {
				if !a.finisher.Finish(doc, &link.Rivals[i]) {
					link.Rivals[i].Fit = 0
				}
			}
			link.Rivals = slices.DeleteFunc(link.Rivals, func(rival analysis.Link) bool { return rival.Fit == 0 })
		}
		if ok {
			doc.Links = append(doc.Links, link)
		}
	}
	doc.Sites = nil
}
