package scorer

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/hence/hence/data"
)

func arg1Of(it *item) data.Span       { return it.arg1 }
func arg2Of(it *item) data.Span       { return it.arg2 }
func connectiveOf(it *item) data.Span { return it.connective }

func (d document) scorePartial(table *senseTable, cutoff float64) (Figures, error) {
	figures := Figures{Connective: d.only(explicit).matchConnectives()}
	atCutoff := func(score float64) float64 {
		if score < cutoff {
			return 0
		}
		return score
	}
	for _, argument := range []struct {
		counts *Counts
		of     func(*item) data.Span
	}{{&figures.Arg1, arg1Of}, {&figures.Arg2, arg2Of}} {
		links, err := d.align(func(gold, system *item) float64 {
			return atCutoff(partialScore(argument.of(gold), argument.of(system)))
		}, argument.of)
		if err != nil {
			return figures, err
		}
		*argument.counts = Counts{Right: len(d.gold) + len(d.system) - len(links), System: len(d.system), Gold: len(d.gold)}
	}

	links, err := d.align(func(gold, system *item) float64 {
		if !startsInside(gold.arg1, system.arg1) || !startsInside(gold.arg2, system.arg2) {
			return 0
		}
		return atCutoff((tokenF1(gold.arg1, system.arg1) + tokenF1(gold.arg2, system.arg2)) / 2)
	}, arg2Of)
	for _, l := range links {
		// An aligned pair with one argument under the cutoff is in neither denominator.
		if !l.complete() || min(tokenF1(l.gold.arg1, l.system.arg1), tokenF1(l.gold.arg2, l.system.arg2)) >= cutoff {
			figures.Arguments.add(Counts{Right: one(l.complete()), System: one(l.system != nil), Gold: one(l.gold != nil)})
		}
		right := l.complete() && l.gold.sense() == l.system.sense()
		official, corrected := table.add(l, right)
		figures.Parser.add(official)
		figures.Corrected.add(corrected)
		if right && official.Right > 0 {
			table.rightItems[l.system] = true
		}
	}
	return figures, err
}

func partialScore(gold, system data.Span) float64 {
	if !startsInside(gold, system) {
		return 0
	}
	return tokenF1(gold, system)
}

// startsInside is the official test of overlap, which two equal one-token spans fail.
func startsInside(a, b data.Span) bool {
	return len(a) > 0 && len(b) > 0 &&
		(a.First() <= b.First() && b.First() < a.Last() || b.First() <= a.First() && a.First() < b.Last())
}

func tokenF1(gold, system data.Span) float64 {
	if counts := overlap(gold, system); counts.Right > 0 {
		return float64(counts.F1())
	}
	return 0
}

// maxOverlaps bounds the work on a document whose relations nearly all overlap.
// A parser's output has a few overlaps for each relation.
const maxOverlaps = 4_000_000

// align links items one to one for the greatest total score. It considers the
// pairs that score above 0 and overlap in one of the given spans.
func (d document) align(score func(gold, system *item) float64, spans ...func(*item) data.Span) ([]link, error) {
	// Scores become integers so that ties are exact.
	const scale = 1 << 32
	edges := make([][]edge, len(d.gold))
	budget := maxOverlaps + 20*(len(d.gold)+len(d.system))
	for _, of := range spans {
		for g, s := range overlapping(extents(d.gold, of), extents(d.system, of)) {
			if budget--; budget < 0 {
				return nil, fmt.Errorf("document %q has more than %d overlapping pairs of relations: remove the duplicates", d.id, maxOverlaps)
			}
			if value := score(d.gold[g], d.system[s]); value > 0 {
				edges[g] = append(edges[g], edge{s, int64(value * scale)})
			}
		}
	}
	links := make([]link, 0, len(d.gold))
	taken := make([]bool, len(d.system))
	for g, s := range assign(edges, len(d.system)) {
		l := link{gold: d.gold[g]}
		if s != unassigned {
			l.system, taken[s] = d.system[s], true
		}
		links = append(links, l)
	}
	for s, it := range d.system {
		if !taken[s] {
			links = append(links, link{system: it})
		}
	}
	return links, nil
}

// extent is the stretch from a span's lowest position to its highest.
type extent struct{ first, last, index int }

func extents(items []*item, of func(*item) data.Span) []extent {
	var sorted []extent
	for i, it := range items {
		if set := asSet(of(it)); len(set) > 0 {
			sorted = append(sorted, extent{set.First(), set.Last(), i})
		}
	}
	slices.SortStableFunc(sorted, func(a, b extent) int { return cmp.Compare(a.first, b.first) })
	return sorted
}

// overlapping yields the indices of each two extents that meet, once.
func overlapping(gold, system []extent) func(yield func(g, s int) bool) {
	startingIn := func(sorted []extent, first, last int) []extent {
		from := sort.Search(len(sorted), func(i int) bool { return sorted[i].first >= first })
		return sorted[from:max(from, sort.Search(len(sorted), func(i int) bool { return sorted[i].first > last }))]
	}
	return func(yield func(g, s int) bool) {
		for _, g := range gold {
			for _, s := range startingIn(system, g.first, g.last) {
				if !yield(g.index, s.index) {
					return
				}
			}
		}
		for _, s := range system {
			for _, g := range startingIn(gold, s.first+1, s.last) {
				if !yield(g.index, s.index) {
					return
				}
			}
		}
	}
}
