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
	"github.com/hence/hence/internal/stage"
)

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
	// The pool must not keep the document or its proposals alive.
	doc.Source = nil
	clear(doc.Links)
	docPool.Put(doc)
}

func (r *reading) Close() {
	if r.whole != nil {
		release(r.whole)
		r.whole = nil
	}
}

func (r *reading) Propose(ctx context.Context, request proposal.Request) ([]proposal.Proposal, error) {
	windows := analysis.Windows(r.source)
	found := make([][]proposal.Proposal, len(windows))
	err := parallel.Try(r.threads, len(windows), func(i int) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		doc := r.analyzeWindow(windows[i])
		if len(windows) == 1 {
			r.whole = doc
		} else {
			defer release(doc)
		}
		for _, name := range flow {
			if err := r.run(name, doc, request); err != nil {
				return err
			}
		}
		found[i] = proposalsOf(doc)
		return nil
	})
	return slices.Concat(found...), err
}

// analyzeWindow analyses some sentences with as many around them as the stages read.
func (r *reading) analyzeWindow(window data.Range) *analysis.Doc {
	sentences := r.source.Sentences
	start, end := max(0, window.Start-argid.Context), min(window.End+argid.Context, len(sentences))
	doc := r.analyze(data.Range{Start: start, End: end})
	doc.Own = data.Range{Start: sentences[window.Start].Start - doc.Offset, End: sentences[window.End-1].End - doc.Offset}
	return doc
}

// Classify takes the document whole, as given arguments may lie any distance apart.
func (r *reading) Classify(ctx context.Context, frames []proposal.Frame) ([]proposal.Proposal, error) {
	if err := ctx.Err(); err != nil || len(frames) == 0 {
		return nil, err
	}
	if err := r.markWhole(); err != nil {
		return nil, err
	}
	doc := r.whole
	doc.Links = doc.Links[:0]
	for i := range frames {
		link, _ := doc.LinkOf(&frames[i])
		doc.Links = append(doc.Links, link)
	}
	for _, name := range AllStages {
		labeller, labels := r.Stages[name].(stage.Labeller)
		if !labels {
			continue
		}
		if err := guarded(name, func() { labeller.Label(doc) }); err != nil {
			return nil, err
		}
	}
	proposals := make([]proposal.Proposal, len(frames))
	for i := range proposals {
		proposals[i] = doc.ProposalOf(&doc.Links[i])
	}
	return proposals, nil
}

func (r *reading) markWhole() error {
	if r.whole != nil {
		return nil
	}
	r.whole = r.analyze(data.Range{End: len(r.source.Sentences)})
	for _, name := range AllStages {
		if !name.marks() {
			continue
		}
		if err := r.run(name, r.whole, proposal.Request{}); err != nil {
			return err
		}
	}
	return nil
}
