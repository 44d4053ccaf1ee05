package signal

import (
	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/outline"
	"github.com/hence/hence/lexical"
)

// place is a phrase in its stretch, which is its sentence up to any semicolons.
type place struct {
	*outline.Doc
	signal, stretch data.Range
}

var (
	commas       = outline.WordsOf(",")
	semicolon    = lexical.KeyOf(";")
	coordinators = outline.WordsOf("and but or nor yet so")
	breaks       = outline.WordsOf(`, ; : - -- ( " and but or`)
)

func stretchAround(doc *outline.Doc, at int) data.Range {
	sentence, stretch := doc.Sentence(at), outline.Between(at, at+1)
	for stretch.Start > sentence.Start && doc.Word(stretch.Start-1) != semicolon {
		stretch.Start--
	}
	for stretch.End < sentence.End && doc.Word(stretch.End) != semicolon {
		stretch.End++
	}
	return stretch
}

func (p place) before() data.Range { return outline.Between(p.stretch.Start, p.signal.Start) }
func (p place) after() data.Range  { return outline.Between(p.signal.End, p.stretch.End) }

// previous returns the stretch or sentence before this one, if a relation may reach it.
func (p place) previous() data.Range {
	switch sentence := p.Sentences[p.Number(p.signal.Start)]; {
	case p.stretch.Start > sentence.Start:
		return outline.Between(stretchAround(p.Doc, p.stretch.Start-1).Start, p.stretch.Start)
	case sentence.Start == 0 || sentence.Detached:
		return nowhere
	default:
		return p.Sentence(sentence.Start - 1)
	}
}

func (p place) hasVerb(r data.Range) bool { return outline.Any(r, p.IsVerb) }

func (p place) isSubject(i int) bool { return p.Label(i) == "nsubj" || p.Label(i) == "expl" }

func (p place) headsClause(i int) bool { return p.IsVerb(i) || p.Child(i, "cop") != outline.None }

// opensStretch reports whether nothing but punctuation and conjunctions come before the phrase.
func (p place) opensStretch() bool {
	return !outline.Any(p.before(), func(i int) bool { return !p.IsMark(i) && !p.Is(i, coordinators) })
}

func (p place) followsBreak() bool { return p.opensStretch() || p.Is(p.signal.Start-1, breaks) }

// followsCoordinator is the "if" of "We left, but if it rains, we will return".
func (p place) followsCoordinator() bool {
	last := p.signal.Start - 1
	if last < p.stretch.Start {
		return false
	}
	return p.Is(last, coordinators) || p.Is(last, that) && p.Tokens[last].Tag == "IN" && p.Tokens[p.signal.End].Tag != "VBG"
}

// hasMainClause reports whether some words hold a verb that is not in a clause which depends on later words.
func (p place) hasMainClause(r data.Range) bool {
	return outline.Any(r, func(i int) bool {
		if !p.IsVerb(i) {
			return false
		}
		top := p.topWithin(i, r)
		isBareCommand := p.Tokens[top].Tag == "VB" && top == p.Trim(r).Start
		return p.Head(top) < r.End || p.Label(top) == "parataxis" || p.Label(top) == "ccomp" || isBareCommand
	})
}

// topWithin climbs from a token for as long as the heads lie in a range.
func (p place) topWithin(i int, r data.Range) int {
	for range r.Len() { // a cycle must end
		if !r.Contains(p.Head(i)) {
			break
		}
		i = p.Head(i)
	}
	return i
}

// clauseStart returns where the conjunct or adjunct that holds the phrase begins, or else the stretch does.
func (p place) clauseStart() int {
	i := p.signal.Start
	for range p.stretch.Len() {
		head := p.Head(i)
		if head == outline.None {
			break
		}
		if label := p.Label(i); head < i && p.headsClause(i) && (label == "conj" || label == "advcl" || label == "parataxis") {
			return min(max(p.Subtree(i).Start, p.stretch.Start), p.signal.Start)
		}
		i = head
	}
	return p.stretch.Start
}

// core returns the noun of which the phrase is the preposition, or else the first verb after it.
func (p place) core() int {
	after := p.after()
	noun := p.Head(p.signal.Start)
	if p.Label(p.signal.Start) == "case" && after.Contains(noun) && namesEvent(p.Tokens[noun].Word) {
		return noun
	}
	return max(outline.Find(after, p.IsVerb), after.Start)
}

// clauseEnd returns the end of the clause that follows the phrase.
func (p place) clauseEnd() int {
	after := p.after()
	core := p.core()
	end := min(p.Subtree(p.topWithin(core, after)).End, after.End)
	// A parser seldom knows where a prepositional phrase belongs.
	for !p.IsVerb(core) && end < after.End && p.Label(end) == "case" && p.Head(end) > end {
		end = min(p.Subtree(p.Head(end)).End, after.End)
	}
	return end
}

// governing returns the clause that the phrase follows.
func (p place) governing() data.Range {
	before := p.before()
	last := place{p.Doc, outline.Between(p.Trim(before).End-1, before.End), p.stretch}
	if start := last.clauseStart(); p.hasVerb(outline.Between(start, before.End)) {
		before.Start = start
	}
	return before
}

// mainClauseStart returns where the clause begins that a fronted one depends on, or None.
func (p place) mainClauseStart() int {
	after := p.after()
	verb := p.core()
	for i, steps := verb, 0; after.Contains(i) && steps < after.Len(); i, steps = p.Head(i), steps+1 {
		if end := p.Subtree(i).End; p.Label(i) == "advcl" && p.Head(i) > i && p.hasVerb(outline.Between(end, after.End)) {
			return end
		}
	}
	return outline.Find(outline.Between(verb, after.End-1), func(i int) bool {
		return p.Is(i, commas) && !p.Is(i+1, coordinators) && p.hasVerb(outline.Between(i, after.End))
	})
}
