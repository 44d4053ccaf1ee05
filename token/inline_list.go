package token

import (
	"strconv"
	"strings"
)

// item is the mark of an item in an inline list, such as "2." or "• b)".
type item struct {
	first, last int // tokens
	ordinal     int
	style       string // the mark without its ordinal
}

// settleLists keeps each mark of an inline list with its item. Items are sentences
// if the list stands by itself and they have capitals, and else parts of one.
func (p *passage) settleLists() {
	const longestItem = 100
	var list []item
	for i := range p.tokens {
		next, ok := p.itemAt(i)
		if !ok {
			continue
		}
		if n := len(list); n > 0 && next.follows(list[n-1]) && next.first-list[n-1].last <= longestItem {
			list = append(list, next)
		} else if next.ordinal == 1 || p.opensSentence(next.first) {
			p.settleList(list)
			list = append(list[:0], next)
		}
	}
	p.settleList(list)
}

func (it item) follows(previous item) bool {
	return it.ordinal == previous.ordinal+1 && it.style == previous.style && it.first > previous.last+1
}

func (p *passage) opensSentence(i int) bool { return i == 0 || p.scores[i-1] > 0 }

// itemAt reads a mark whose number or letter is at a token.
func (p *passage) itemAt(i int) (it item, ok bool) {
	word := p.word(i)
	if len(word) > len("10") || !strings.HasSuffix(word, ".") && p.word(i+1) != "." && p.word(i+1) != ")" {
		return it, false
	}
	it = item{first: i, last: i}
	switch letter := word[:min(1, len(word))]; {
	case word != "" && span(word, isDigit) == len(word):
		it.ordinal, _ = strconv.Atoi(word) // only digits
	case isLower(letter) && (word == letter || word == letter+"."):
		it.ordinal, it.style = int(letter[0]-'a')+1, "a"+word[1:]
	default:
		return it, false
	}
	for _, suffix := range [...]string{".", ")"} {
		if p.word(it.last+1) == suffix && p.attached(it.last+1) {
			it.last, it.style = it.last+1, it.style+suffix
		}
	}
	if before := p.word(i - 1); before == "(" || before == "•" || before == "⁃" {
		it.first--
	}
	isMarked := strings.ContainsAny(it.style, ".)")
	standsFree := !p.attached(it.first) && !p.attached(it.last+1) && it.last+1 < len(p.tokens)
	return it, isMarked && standsFree && !numbered.has(p.word(it.first-1))
}

func (p *passage) settleList(list []item) {
	if len(list) < 2 {
		return
	}
	first := list[0]
	ownSentences := p.opensSentence(first.first)
	introduced := p.word(first.first-1) == ":" || introducers.has(p.word(first.first-1))
	if !ownSentences && !introduced && isCapitalised(p.word(first.last+1)) {
		return // as in "He scored 1. She scored 2."
	}
	for _, it := range list {
		for i := it.first; i <= it.last; i++ {
			p.scores[i] = impossible
		}
		switch before := p.word(it.first - 1); {
		case it.first == 0:
		case isStop(before):
			p.scores[it.first-1] = certain
		case before == "," || before == ";" || introducers.has(before) || !isCapitalised(p.word(it.last+1)):
			p.scores[it.first-1] = impossible
		case ownSentences:
			p.scores[it.first-1] = certain
		}
	}
}
