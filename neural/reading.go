package neural

import (
	"context"
	"slices"
	"sort"
	"sync"
	"sync/atomic"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/ml/nn"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/internal/proposal"
)

// keptWindows is how many windows' vectors a reading keeps for its next call: 30 MB, for about 15,000 tokens.
const keptWindows = 100

type reading struct {
	*Model
	threads int
	windows []window
	kept    []kernel.Matrix
}

// Read starts on a document that has tokens and sentences.
func (m *Model) Read(doc *data.Document, threads int) proposal.Reading {
	sizes := windowingFor(m.encoder.Positions)
	windows := slices.Collect(sizes.windows(newText(doc, m.tokenizer, sizes.stretch), sizes.size))
	return &reading{m, threads, windows, make([]kernel.Matrix, min(len(windows), keptWindows))}
}

func (r *reading) Close() { r.kept = nil }

var graphs = sync.Pool{New: func() any { return new(nn.Graph) }}

// each gives work the vectors of some windows. Threads take a window each, and
// those that find none left help with the last ones.
func (r *reading) each(ctx context.Context, windows []int, work func(g *nn.Graph, window int, words *nn.Tensor)) error {
	var unfinished atomic.Int64
	unfinished.Store(int64(len(windows)))
	parallel.ForThreads(r.threads, len(windows), func(i int) {
		defer unfinished.Add(-1)
		if ctx.Err() != nil {
			return
		}
		g := graphs.Get().(*nn.Graph)
		g.Threads = func() int { return r.threads / int(unfinished.Load()) }
		work(g, windows[i], r.words(g, windows[i]))
		g.Reset()
		graphs.Put(g)
	})
	return ctx.Err()
}

func (r *reading) words(g *nn.Graph, window int) *nn.Tensor {
	if window < len(r.kept) && r.kept[window].Data != nil {
		return nn.Constant(r.kept[window])
	}
	words := g.Scope(func() *nn.Tensor { return r.read(g, &r.windows[window]) })
	if window < len(r.kept) {
		r.kept[window] = words.Matrix
		r.kept[window].Data = slices.Clone(words.Data[:words.Rows*words.Stride])
	}
	return words
}

func (r *reading) Propose(ctx context.Context, request proposal.Request) ([]proposal.Proposal, error) {
	found, all := make([][]proposal.Proposal, len(r.windows)), make([]int, len(r.windows))
	for i := range all {
		all[i] = i
	}
	err := r.each(ctx, all, func(g *nn.Graph, i int, words *nn.Tensor) {
		w := &r.windows[i]
		proposals := r.propose(g, w, words, request)
		r.label(g, w, words, proposals)
		found[i] = slices.DeleteFunc(proposals, func(p proposal.Proposal) bool { return p.Classes == nil })
		for j := range found[i] {
			if request.Untrimmed {
				w.untrim(&found[i][j])
			}
		}
	})
	return slices.Concat(found...), err
}

func (r *reading) Classify(ctx context.Context, frames []proposal.Frame) ([]proposal.Proposal, error) {
	members := map[int][]int{} // frames by window
	var windows []int
	for i, f := range frames {
		at := sort.Search(len(r.windows), func(w int) bool { return r.windows[w].End > f.Anchor })
		if members[at] == nil {
			windows = append(windows, at)
		}
		members[at] = append(members[at], i)
	}
	all := make([]proposal.Proposal, len(frames))
	err := r.each(ctx, windows, func(g *nn.Graph, at int, words *nn.Tensor) {
		w, sites := &r.windows[at], r.sites.forward(g, inContext(g, words))
		var proposals []proposal.Proposal
		for _, i := range members[at] {
			f := frames[i]
			if f.Kind == proposal.AtConnective && siteProbability(sites, w.row(f.Anchor), proposal.AtAltLex) > 0.5 {
				f.Kind = proposal.AtAltLex
			}
			proposals = append(proposals, proposal.Proposal{Frame: f, Site: 1, Arguments: 1})
		}
		r.label(g, w, words, proposals)
		for j, i := range members[at] {
			all[i] = proposals[j]
		}
	})
	return all, err
}

// label gives proposals in one window their senses.
func (m *Model) label(g *nn.Graph, w *window, words *nn.Tensor, proposals []proposal.Proposal) {
	if len(proposals) == 0 {
		return
	}
	frames := make([]proposal.Frame, len(proposals))
	for i := range proposals {
		frames[i] = proposals[i].Frame
	}
	pairs := m.senses.forward(g, w, words, frames)
	var scores [2]*nn.Tensor
	for i, layer := range []*nn.Linear{m.senses.signalled, m.senses.unsignalled} {
		scores[i] = g.Scale(layer.Forward(g, pairs), 1/m.labels.Temperatures[i])
	}
	inserted := m.senses.inserted.Forward(g, pairs)
	for i := range proposals {
		p := &proposals[i]
		which := count(!p.Kind.Signalled())
		p.Classes, p.Senses = m.classes[which], wholeRow(scores[which], i).Probabilities(scores[which])
		if !p.Kind.Signalled() {
			connectives := wholeRow(inserted, i).Probabilities(inserted)
			p.Infer = func(s data.Sense) string { return m.labels.infer(connectives, s) }
		}
	}
}
