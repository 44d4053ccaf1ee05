package scorer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hence/hence/data"
)

func arg1Key(it *item) string      { return spanKey(it.arg1) }
func arg2Key(it *item) string      { return spanKey(it.arg2) }
func argumentsKey(it *item) string { return spanKey(it.arg1) + spanKey(it.arg2) }
func idKey(it *item) string        { return strconv.Itoa(it.relation.ID) }

func (d document) scoreExact(table *senseTable, measure Measure) Figures {
	figures := Figures{
		Connective: d.only(explicit).matchConnectives(),
		Arg1:       d.matchEqual(arg1Key),
		Arg2:       d.matchEqual(arg2Key),
		Arguments:  d.matchEqual(argumentsKey),
	}
	key := argumentsKey
	if measure.Match == ByID {
		key = idKey
	}
	if measure.Rules == Rules2015 {
		figures.Parser = Counts{System: len(d.system), Gold: len(d.gold)}
	}
	for _, l := range d.linkEqual(key) {
		right := l.complete() && l.gold.accepts(l.system)
		official, corrected := table.add(l, right)
		if measure.Rules == Rules2016 {
			figures.Parser.add(official)
			figures.Corrected.add(corrected)
			right = right && official.Right > 0
		} else if right = right && (!l.gold.explicit || l.gold.connective.Equal(l.system.connective)); right {
			figures.Parser.Right++
		}
		if right {
			table.rightItems[l.system] = true
		}
	}
	return figures
}

// matchEqual lets each gold item take one unused system item with the same key.
func (d document) matchEqual(key func(*item) string) Counts {
	counts := Counts{System: len(d.system), Gold: len(d.gold)}
	unused := make(map[string]int, len(d.system))
	for _, it := range d.system {
		unused[key(it)]++
	}
	for _, it := range d.gold {
		if k := key(it); unused[k] > 0 {
			unused[k]--
			counts.Right++
		}
	}
	return counts
}

// link joins a gold and a system item. One of them is nil when the other has no partner.
type link struct{ gold, system *item }

func (l link) complete() bool { return l.gold != nil && l.system != nil }

// linkEqual links each gold item to the last system item with the same key. As
// in the official scorers, earlier duplicates get no link at all.
func (d document) linkEqual(key func(*item) string) []link {
	last := make(map[string]*item, len(d.system))
	for _, it := range d.system {
		last[key(it)] = it
	}
	links := make([]link, 0, len(d.gold)+len(d.system))
	inGold := make(map[string]bool, len(d.gold))
	for _, it := range d.gold {
		k := key(it)
		inGold[k] = true
		links = append(links, link{it, last[k]})
	}
	for _, it := range d.system {
		if !inGold[key(it)] {
			links = append(links, link{nil, it})
		}
	}
	return links
}

// matchConnectives lets each gold connective take the first unused system one that matches it.
func (d document) matchConnectives() Counts {
	const empty = -1
	counts := Counts{System: len(d.system), Gold: len(d.gold)}
	covering := map[int][]*item{}
	for _, it := range d.system {
		if len(it.connective) == 0 {
			covering[empty] = append(covering[empty], it)
		}
		for position := range it.connective.All() {
			covering[position] = append(covering[position], it)
		}
	}
	used := map[*item]bool{}
	for _, gold := range d.gold {
		head, position := gold.head(), empty
		if len(head) > 0 {
			position = head.First()
		}
		candidates := covering[position]
		for len(candidates) > 0 && used[candidates[0]] {
			candidates = candidates[1:]
		}
		covering[position] = candidates
		if i := slices.IndexFunc(candidates, func(it *item) bool { return !used[it] && gold.acceptsConnective(head, it) }); i >= 0 {
			used[candidates[i]] = true
			counts.Right++
		}
	}
	return counts
}

func (it *item) acceptsConnective(head data.Span, system *item) bool {
	return within(system.connective, it.connective) && within(head, system.connective)
}

// head returns the positions of the connective's head. It counts words from the
// end, because a modifier such as "forty-eight" may be several tokens.
func (it *item) head() data.Span {
	if it.connective.Len() < 2 {
		return it.connective
	}
	text := it.relation.Connective.Text
	head := data.HeadOfAnnotated(text)
	words := strings.Fields(text)
	if len(head.Words) == len(words) {
		return it.connective
	}
	positions := slices.Collect(it.connective.All())
	var span []int
	for i, word := range slices.Backward(words) {
		length := 1
		if it.wordLength != nil {
			length = it.wordLength(word)
		}
		start := len(positions) - length
		if start < 0 {
			return it.connective
		}
		if slices.Contains(head.Words, i) {
			span = slices.Concat(positions[start:], span)
		}
		positions = positions[:start]
	}
	return data.SpanOf(span...)
}
