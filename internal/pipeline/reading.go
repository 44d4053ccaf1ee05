package pipeline

import (
	"context"
	"slices"
	"sync"

	"github.com/hence/hence/argid"
	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/internal/sense"
)

// window is how many sentences are analysed at once. It bounds memory, and lets
// threads share one long document.
const window = 500

var docPool = sync.Pool{New: func() any { return new(analysis.Doc) }}

// reading is a pipeline's work on one document.
type reading struct {
	*Pipeline
	source  *data.Document
	threads int
	whole   *analysis.Doc // all of the document with the stages' marks, once that is at hand
}

// Read implements proposal.Model.
func (p *Pipeline) Read(doc *data.Document, threads int) proposal.Reading {
	return &reading{Pipeline: p, source: doc, threads: threads}
}

func (r *reading) analyze(sentences data.Range) *analysis.Doc {
	doc := docPool.Get().(*analysis.Doc)
	doc.Reset(r.source, sentences, r.Words)
	return doc
}

func release(doc *analysis.Doc) {
	doc.Source = nil // the pool must not keep the document alive
	docPool.Put(doc)
}

func (r *reading) Close() {
	if r.whole != nil {
		release(r.whole)
		r.whole = nil
	}
}

func (r *reading) Propose(ctx context.Context, request proposal.Request) ([]proposal.Proposal, error) {
	sentences := r.source.Sentences
	found := make([][]proposal.Proposal, (len(sentences)+window-1)/window)
	parallel.ForThreads(r.threads, len(found), func(i int) {
		if ctx.Err() != nil {
			return
		}
		first, end := i*window, min((i+1)*window, len(sentences))
		doc := r.analyze(data.Range{Start: max(0, first-argid.Context), End: min(end+argid.Context, len(sentences))})
		own := data.Range{Start: sentences[first].Start - doc.Offset, End: sentences[end-1].End - doc.Offset}
		found[i] = r.propose(doc, own, request)
		if len(found) == 1 {
			r.whole = doc
		} else {
			release(doc)
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return slices.Concat(found...), nil
}

func (r *reading) Classify(ctx context.Context, frames []proposal.Frame) ([]proposal.Proposal, error) {
	// Given arguments may lie any distance apart, so they do not go in windows.
	if r.whole == nil && len(frames) > 0 {
		r.whole = r.analyze(data.Range{End: len(r.source.Sentences)})
		r.markBoundaries(r.whole)
		r.Connectives.Find(r.whole) // the sense features read where the other connectives are
	}
	proposals := make([]proposal.Proposal, len(frames))
	var pair sense.Pair
	for i := range frames {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		link, _ := r.whole.LinkOf(&frames[i])
		if link.Signalled() {
			link.Site = r.Connectives.Identify(r.whole, link.Connective)
			link.Kind = max(link.Kind, frames[i].Kind)
		}
		proposals[i] = r.classify(r.whole, link, &pair)
	}
	return proposals, nil
}
