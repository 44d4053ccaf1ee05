package neural

import (
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/proposal"
)

// unit is an RST unit as a frame: it is Arg2, and its head is Arg1. GDTB's
// arguments are made of units, so the heads learn those on the side.
type unit struct {
	proposal.Frame
	relation string
}

// unitsIn returns the units whose first word lies in a window.
func unitsIn(w *window, all []data.Unit) (units []unit) {
	for _, u := range all {
		if u.Tokens.End <= w.Start || u.Tokens.Start >= w.End {
			continue
		}
		words := w.TrimSpan(data.Span{u.Tokens})
		if len(words) == 0 || !w.Contains(words.First()) {
			continue
		}
		frame := proposal.Frame{Kind: unitKind, Anchor: words.First(), Arg2: words}
		if u.Head > 0 {
			frame.Arg1 = w.TrimSpan(data.Span{all[u.Head-1].Tokens})
		}
		units = append(units, unit{frame, u.Relation})
	}
	return units
}

// attachment returns the choice of a unit's head among the window's units, and the right option.
func (u *unit) attachment(units []unit) (p pointing, right int) {
	d := &draft{anchor: u.Anchor, previous: u.Anchor, part: arg1}
	d.spans[arg2] = u.Arg2
	p = pointing{step: attachStep, group: featureGroups - 1, draft: d, options: []int{stop}}
	for _, other := range units {
		if other.Anchor != u.Anchor {
			p.options = append(p.options, other.Anchor)
		}
	}
	if len(u.Arg1) == 0 {
		return p, 0
	}
	return p, max(0, slices.Index(p.options, u.Arg1.First()))
}
