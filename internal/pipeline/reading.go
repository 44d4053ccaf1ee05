package pipeline

import (
	"context"
	"slices"
	"sort"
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

// reachOf returns some sentences with as many around them as the stages read.
func (r *reading) reachOf(window data.Range) data.Range {
	return data.Range{Start: max(0, window.Start-argid.Context), End: min(window.End+argid.Context, len(r.source.Sentences))}
}

func (r *reading) analyzeWindow(window data.Range) *analysis.Doc {
	sentences := r.source.Sentences
	doc := r.analyze(r.reachOf(window))
	doc.Own = data.Range{Start: sentences[window.Start].Start - doc.Offset, End: sentences[window.End-1].End - doc.Offset}
	return doc
}

// Classify goes by windows, as Propose does, unless some given arguments lie too far apart for that.
func (r *reading) Classify(ctx context.Context, frames []proposal.Frame) ([]proposal.Proposal, error) {
	if err := ctx.Err(); err != nil || len(frames) == 0 {
		return nil, err
	}
	if windows := analysis.Windows(r.source); len(windows) > 1 {
		if members, fit := r.byWindow(frames, windows); fit {
			return r.labelWindows(ctx, frames, windows, members)
		}
	}
	if err := r.markWhole(); err != nil {
		return nil, err
	}
	return r.label(r.whole, frames)
}

// labelWindows analyses only the windows that have members, which byWindow gives.
func (r *reading) labelWindows(ctx context.Context, frames []proposal.Frame, windows []data.Range,
	members [][]int) ([]proposal.Proposal, error) {
	proposals := make([]proposal.Proposal, len(frames))
	err := parallel.Try(r.threads, len(windows), func(w int) error {
		if err := ctx.Err(); err != nil || len(members[w]) == 0 {
			return err
		}
		doc := r.analyzeWindow(windows[w])
		defer release(doc)
		if err := r.mark(doc); err != nil {
			return err
		}
		own := make([]proposal.Frame, len(members[w]))
		for i, member := range members[w] {
			own[i] = frames[member]
		}
		labelled, err := r.label(doc, own)
		for i := range labelled {
			proposals[members[w][i]] = labelled[i]
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return proposals, nil
}

// byWindow returns the indices of the frames that are anchored in each window, and whether all lie within its reach.
func (r *reading) byWindow(frames []proposal.Frame, windows []data.Range) (members [][]int, fit bool) {
	sentences := r.source.Sentences
	members = make([][]int, len(windows))
	for i, f := range frames {
		w := sort.Search(len(windows)-1, func(w int) bool { return f.Anchor < sentences[windows[w].End-1].End })
		reach := r.reachOf(windows[w])
		for _, span := range []data.Span{f.Connective, f.Arg1, f.Arg2} {
			if len(span) > 0 && (span.First() < sentences[reach.Start].Start || span.Last() >= sentences[reach.End-1].End) {
				return nil, false
			}
		}
		members[w] = append(members[w], i)
	}
	return members, true
}

// label gives senses to frames that lie in a marked document.
func (r *reading) label(doc *analysis.Doc, frames []proposal.Frame) ([]proposal.Proposal, error) {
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
	return r.mark(r.whole)
}

func (r *reading) mark(doc *analysis.Doc) error {
	for _, name := range AllStages {
		if !name.marks() {
			continue
		}
		if err := r.run(name, doc, proposal.Request{}); err != nil {
			return err
		}
	}
	return nil
}
