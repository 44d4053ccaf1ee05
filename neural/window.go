package neural

import (
	"iter"

	"github.com/hence/hence/data"
)

// window is the tokens that the encoder reads at once. It answers for the
// relations that are anchored in its core. What comes before that is context.
type window struct {
	*text
	data.Range
	core int // first token
}

// windowing is the sizes of windows, in pieces. A window always has one
// stretch of context and one of core, even if that makes it larger.
type windowing struct {
	stretch int // a longer sentence is cut
	size    int
	context int
}

func windowingFor(positions int) windowing {
	const ends = 2 // the pieces that open and close a window
	room := positions - ends
	return windowing{stretch: min(200, room/2), size: min(254, room), context: min(64, room/4)}
}

// minPositions leaves room for a token and its slot in a stretch.
const minPositions = 64

// windows covers a text. The first has at most firstSize pieces, which training varies.
func (s windowing) windows(t *text, firstSize int) iter.Seq[window] {
	return func(yield func(window) bool) {
		size, stretches := firstSize, len(t.stretches)-1
		for core := 0; core < stretches; {
			from, to := max(0, core-1), core+1
			for from > 0 && t.size(from-1, core) <= s.context && t.size(from-1, to) <= size {
				from--
			}
			for to < stretches && t.size(from, to+1) <= size {
				to++
			}
			if !yield(window{t, data.Range{Start: t.stretches[from], End: t.stretches[to]}, t.stretches[core]}) {
				return
			}
			core, size = to, s.size
		}
	}
}

// owns reports whether a token lies in the core.
func (w *window) owns(token int) bool { return w.core <= token && token < w.End }

// row returns a token's row in the window's tensors, or nn.None if it lies outside.
func (w *window) row(token int) int {
	if !w.Contains(token) {
		return none
	}
	return token - w.Start
}

// rows returns the rows of the tokens of a span that lie in the window.
func (w *window) rows(span data.Span) (rows []int) {
	for _, run := range span {
		for token := max(run.Start, w.Start); token < min(run.End, w.End); token++ {
			rows = append(rows, token-w.Start)
		}
	}
	return rows
}
