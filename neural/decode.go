package neural

import (
	"cmp"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/ml/nn"
	"github.com/hence/hence/internal/proposal"
)

// The beam keeps so many drafts for a site, and none below that share of the best one's probability.
const (
	beamWidth = 4
	beamShare = 0.05
)

// searchesAtOnce share each pass over the pointer head's weights, and still fit into the cache.
const searchesAtOnce = 8

type hypothesis struct {
	draft
	probability float32
}

// search is the drafts for one site, the likeliest first.
type search struct {
	site float32
	beam []hypothesis
}

// propose returns the relations that are anchored in a window's core, without their senses.
func (n *network) propose(g *nn.Graph, w *window, words *nn.Tensor, request proposal.Request) (found []proposal.Proposal) {
	context := inContext(g, words)
	sites := n.sites.forward(g, context)
	var searches []search
	for token := w.core; token < w.End; token++ {
		for kind := range proposal.Kinds {
			if !n.labels.Kinds[kind] || !w.canHold(kind, token) {
				continue
			}
			if p := siteProbability(sites, w.row(token), kind); p >= request.MinSite[kind] {
				searches = append(searches, search{p, []hypothesis{{newDraft(kind, token, n.labels), 1}}})
			}
		}
	}
	t := n.pointers.targets(g, words, context)
	for group := range slices.Chunk(searches, searchesAtOnce) {
		for slices.ContainsFunc(group, search.isOpen) {
			n.advance(g, w, t, group)
		}
	}
	for _, s := range searches {
		if len(s.beam) == 0 {
			continue
		}
		p := proposal.Proposal{Frame: s.beam[0].frame(w), Site: s.site, Arguments: s.beam[0].probability}
		for _, h := range s.beam[1:] {
			p.Rivals = append(p.Rivals, proposal.Rival{Frame: h.frame(w), Arguments: h.probability})
		}
		found = append(found, p)
	}
	return found
}

func (d *draft) frame(w *window) proposal.Frame {
	return proposal.Frame{
		Kind: d.kind, Anchor: d.anchor,
		Connective: d.spans[connective], Arg1: w.Trimmed(d.spans[arg1]), Arg2: w.Trimmed(d.spans[arg2]),
	}
}

// isOpen reports whether a draft has moves left to make.
func (s search) isOpen() bool {
	return slices.ContainsFunc(s.beam, func(h hypothesis) bool { return h.part < finished })
}

// advance makes one move in each draft of the open searches.
func (n *network) advance(g *nn.Graph, w *window, t targets, searches []search) {
	type mover struct {
		hypothesis
		*search
	}
	var movers []mover
	var pointings []pointing
	for i := range searches {
		s := &searches[i]
		if !s.isOpen() {
			continue
		}
		drafts := s.beam
		s.beam = nil
		for _, h := range drafts {
			if h.part == finished {
				s.beam = append(s.beam, h)
			} else if p := h.pointing(w); len(p.options) > 0 {
				movers, pointings = append(movers, mover{h, s}), append(pointings, p)
			}
		}
	}
	if len(movers) == 0 {
		return
	}
	g.Scope(func() *nn.Tensor {
		scores, choices := n.pointers.forward(g, w, t, pointings)
		for i, m := range movers {
			m.beam = m.appendSuccessors(m.beam, pointings[i].options, choices[i].Probabilities(scores))
		}
		return nil
	})
	for i := range searches {
		searches[i].prune()
	}
}

func (s *search) prune() {
	if len(s.beam) == 0 {
		return
	}
	slices.SortStableFunc(s.beam, func(a, b hypothesis) int { return cmp.Compare(b.probability, a.probability) })
	least := beamShare * s.beam[0].probability
	s.beam = slices.DeleteFunc(s.beam[:min(len(s.beam), beamWidth)], func(h hypothesis) bool { return h.probability < least })
}

func (h *hypothesis) appendSuccessors(next []hypothesis, moves []int, probabilities []float32) []hypothesis {
	if h.action == open && moves[0] == stop {
		// An Arg1 outside the window cannot be given. The others keep their low probabilities.
		moves, probabilities = moves[1:], probabilities[1:]
	}
	if len(moves) == 0 {
		return next
	}
	least := beamShare * slices.Max(probabilities)
	for i, move := range moves {
		if probabilities[i] >= least {
			next = append(next, hypothesis{h.after(move), h.probability * probabilities[i]})
		}
	}
	return next
}

// untrim gives each argument back the punctuation that follows it, and any that opens its sentence.
func (t *text) untrim(p *proposal.Proposal) {
	t.untrimFrame(&p.Frame)
	for i := range p.Rivals {
		t.untrimFrame(&p.Rivals[i].Frame)
	}
}

func (t *text) untrimFrame(f *proposal.Frame) {
	isFree := func(token int, sentence data.Sentence) bool {
		return sentence.Contains(token) && t.IsPunctuation(token) && !slices.Concat(f.Connective, f.Arg1, f.Arg2).Contains(token)
	}
	for _, argument := range []data.Span{f.Arg1, f.Arg2} {
		first, last := &argument[0], &argument[len(argument)-1]
		opensSentence := t.tokens[first.Start].place == firstWord
		for opensSentence && isFree(first.Start-1, t.sentenceOf(first.Start)) {
			first.Start--
		}
		for isFree(last.End, t.sentenceOf(last.End-1)) {
			last.End++
		}
	}
}
