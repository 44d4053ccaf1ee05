package data

import (
	"cmp"
	"iter"
	"slices"
)

// Range is the positions from Start up to, but not including, End.
type Range struct{ Start, End int }

// Len returns the number of positions in the range.
func (r Range) Len() int { return r.End - r.Start }

// Contains reports whether a position lies in the range.
func (r Range) Contains(position int) bool { return r.Start <= position && position < r.End }

// Span is a list of positions, tokens or characters, held as its runs.
// The parser's spans are sorted. A span read from a file keeps the file's order
// and repeats, because the official scorers compare lists, not sets.
type Span []Range

// SpanOf returns the span that lists the given positions.
func SpanOf(positions ...int) Span {
	var s Span
	for _, p := range positions {
		s = s.Append(Range{p, p + 1})
	}
	return s
}

// Append adds a range at the end, joined to the last run when it continues it.
func (s Span) Append(r Range) Span {
	switch {
	case r.Len() <= 0:
		return s
	case len(s) > 0 && s[len(s)-1].End == r.Start:
		s[len(s)-1].End = r.End
		return s
	}
	return append(s, r)
}

// Len returns the number of positions.
func (s Span) Len() int {
	n := 0
	for _, r := range s {
		n += r.Len()
	}
	return n
}

// All yields each position in order.
func (s Span) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, r := range s {
			for p := r.Start; p < r.End; p++ {
				if !yield(p) {
					return
				}
			}
		}
	}
}

// Sorted returns a new span with the same positions in ascending order, each once.
func (s Span) Sorted() Span {
	var sorted Span
	for _, r := range slices.SortedFunc(slices.Values(s), func(a, b Range) int { return cmp.Compare(a.Start, b.Start) }) {
		if len(sorted) > 0 {
			r.Start = max(r.Start, sorted.Last()+1)
		}
		sorted = sorted.Append(r)
	}
	return sorted
}

// First returns the first position. The span must not be empty.
func (s Span) First() int { return s[0].Start }

// Last returns the last position. The span must not be empty.
func (s Span) Last() int { return s[len(s)-1].End - 1 }

// Contains reports whether the span lists a position.
func (s Span) Contains(position int) bool {
	for _, r := range s {
		if r.Contains(position) {
			return true
		}
	}
	return false
}

// Equal reports whether two spans list the same positions in the same order.
func (s Span) Equal(other Span) bool { return slices.Equal(s, other) }

// Without returns a new span that lacks the positions of other.
func (s Span) Without(other Span) Span {
	kept := slices.Clone(s)
	for _, cut := range other {
		var next Span
		for _, r := range kept {
			next = next.Append(Range{r.Start, min(r.End, cut.Start)})
			next = next.Append(Range{max(r.Start, cut.End), r.End})
		}
		kept = next
	}
	return kept
}

// TrimFunc returns the range without the positions at either end that drop accepts.
func (r Range) TrimFunc(drop func(position int) bool) Range {
	for r.Start < r.End && drop(r.Start) {
		r.Start++
	}
	for r.Start < r.End && drop(r.End-1) {
		r.End--
	}
	return r
}

// TrimFunc returns a new span without the positions at either end that drop
// accepts, or nil if none is left. Those around its gaps stay.
func (s Span) TrimFunc(drop func(position int) bool) Span {
	for len(s) > 0 && s[0].TrimFunc(drop).Len() <= 0 {
		s = s[1:]
	}
	for len(s) > 0 && s[len(s)-1].TrimFunc(drop).Len() <= 0 {
		s = s[:len(s)-1]
	}
	if len(s) == 0 {
		return nil
	}
	trimmed, last := slices.Clone(s), len(s)-1
	trimmed[0].Start = s[0].TrimFunc(drop).Start
	trimmed[last].End = s[last].TrimFunc(drop).End
	return trimmed
}

// Shifted returns a new span with every position moved by an offset.
func (s Span) Shifted(offset int) Span {
	moved := slices.Clone(s)
	for i := range moved {
		moved[i].Start += offset
		moved[i].End += offset
	}
	return moved
}
