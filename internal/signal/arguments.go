package signal

import (
	"slices"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/outline"
)

// Arguments returns Arg1 and Arg2, if the grammar shows that the phrase joins two clauses.
// The rules lean on tags and punctuation, since a parser often misreads a rare connective.
func (m Match) Arguments(doc *outline.Doc) (arg1, arg2 data.Span, ok bool) {
	tokens := m.Modified(doc)
	p := place{doc, tokens[0], stretchAround(doc, tokens.First())}
	var first, second data.Range
	switch m.Use {
	case Coordinator:
		first, second = p.coordinated()
	case Subordinator, Preposition, Nominal:
		if p.takesClause(m.Use) {
			first, second = p.subordinated()
		}
	case Adverb, Opener, Aside:
		if p.standsApart(m.Use) {
			first, second = p.adverbial()
		}
	case Pair:
		first, second = p.paired(tokens)
	case AltLex:
		first, second = p.paraphrased()
	}
	arg1, arg2 = doc.TrimSpan(data.Span{first}.Without(tokens)), doc.TrimSpan(data.Span{second}.Without(tokens))
	return arg1, arg2, len(arg1) > 0 && len(arg2) > 0
}

var nowhere data.Range

// coordinated is "It rained, yet we left" and "It rained. Yet we left".
func (p place) coordinated() (first, second data.Range) {
	after := p.after()
	subject := outline.Find(after, p.isSubject)
	opensClause := subject != outline.None && p.Subtree(subject).Start == p.Trim(after).Start
	isConjunction := p.Tokens[p.signal.Start].Tag == "CC" || p.signal.Len() > 1
	opensPredicate := after.Len() > 0 && (isConjunction && p.IsFinite(after.Start) || p.signal.Len() > 1)
	if !p.followsBreak() || !opensClause && !opensPredicate || !p.hasVerb(after) {
		return nowhere, nowhere
	}
	if !isConjunction && (p.opensStretch() || p.Label(p.signal.Start) == "case") {
		return nowhere, nowhere // "Only we left", "For years we stayed"
	}
	return p.adverbial()
}

// takesClause reports whether what follows is something that such a phrase can relate.
func (p place) takesClause(use Use) bool {
	words := p.Trim(p.after())
	if words.Len() == 0 || p.Is(words.Start-1, commas) || p.isPlainVerb(p.signal.Start) {
		return false
	}
	verb := words.Start
	for verb+1 < words.End && p.Tokens[verb].Tag == "RB" {
		verb++
	}
	switch tag := p.Tokens[verb].Tag; {
	case p.Is(p.signal.End-1, beforeInfinitive) && use == Preposition && p.signal.Len() > 1 && tag == "TO":
		return true
	case use == Subordinator && tag != "VBG":
		return p.opensClause(words)
	case tag == "VBG" && p.Label(verb) != "amod" && p.Label(verb) != "compound":
		return true
	case use == Nominal && p.signal.Len() > 1 && p.Is(verb, questionWords):
		return p.hasVerb(words)
	case p.Is(p.signal.End-1, than):
		return tag == "VB"
	}
	head := p.Head(words.Start - 1)
	if p.Label(words.Start-1) == "fixed" && head != outline.None {
		head = p.Head(head)
	}
	if use != Nominal || !words.Contains(head) || !namesEvent(p.Tokens[head].Word) {
		return false
	}
	// "After incubation" stands for a clause, but "after the election" only gives a date.
	return p.signal.Len() > 1 || p.Child(head, "det", "nummod") == outline.None && p.Tokens[head].Tag == "NN"
}

var (
	beforeInfinitive = outline.WordsOf("order as than")
	questionWords    = outline.WordsOf("whether how what which who where when")
	than             = outline.WordsOf("than")
	participles      = outline.WordsOf("provided providing assuming supposing considering seeing given")
)

// isPlainVerb is the "provided" of "they provided the food".
func (p place) isPlainVerb(i int) bool {
	return p.Is(i, participles) && !p.opensStretch() &&
		(p.Subject(i) != outline.None && p.Subject(i) < i || !p.hasVerb(p.before()) || p.Child(i, "aux") != outline.None)
}

// opensClause reports whether some words begin with a subject and its verb, or with a participle.
func (p place) opensClause(words data.Range) bool {
	last := words.Start - 1
	if p.signal.Len() == 1 && !p.Is(last, participles) {
		return p.Label(last) == "mark" && p.Head(last) > last
	}
	if p.Label(last) == "det" || p.Tokens[words.Start].Tag == "IN" && p.Label(words.Start) == "case" && !p.Is(last, that) {
		return false // "in that case", "in the event of"
	}
	verb := outline.Find(words, func(i int) bool { return p.IsFinite(i) || p.Is(i, commas) })
	return verb > words.Start && p.IsFinite(verb) && p.Tokens[verb-1].Tag != "WDT" && p.Tokens[verb-1].Tag != "WP" ||
		p.Is(last, beforeParticiple) && p.IsVerb(words.Start)
}

var (
	that             = outline.WordsOf("that")
	beforeParticiple = outline.WordsOf("if though when")
)

func namesEvent(noun string) bool {
	noun = strings.TrimSuffix(noun, "s")
	endings := []string{"tion", "sion", "ment", "ance", "ence", "ing", "ure", "fact"}
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(noun, ending) })
}

// subordinated is "We left although it rained" and "Although it rained, we left".
func (p place) subordinated() (first, second data.Range) {
	after, before := p.after(), p.before()
	if p.hasVerb(before) && !p.followsCoordinator() {
		return p.governing(), outline.Between(after.Start, p.clauseEnd())
	}
	main := p.mainClauseStart()
	if main == outline.None {
		return nowhere, nowhere
	}
	return outline.Between(main, after.End), outline.Between(after.Start, main)
}

// standsApart reports whether an adverb is placed as a connective of some use is.
func (p place) standsApart(use Use) bool {
	next := p.signal.End
	if next >= p.stretch.End {
		return false
	}
	comma := p.Is(next, commas)
	switch tag := p.Tokens[next].Tag; {
	case comma:
		return use == Adverb || p.followsBreak() && (use == Opener || p.opensStretch() || p.signal.Len() > 1)
	case use == Aside, tag == "TO", p.Is(next, complements):
		return false // "in addition to", "instead of", "however much"
	case use == Adverb:
		return !p.opensStretch() || tag != "JJ" && tag != "RB" || p.Head(p.signal.Start) != next
	}
	return p.followsBreak() && (p.opensStretch() || p.signal.Len() > 1 || !p.IsVerb(next) && p.Head(p.signal.Start) != next)
}

var complements = outline.WordsOf("of with as far much many")

// adverbial relates a clause to the one before it, in the sentence or else outside.
func (p place) adverbial() (first, second data.Range) {
	start := p.signal.Start
	if !p.followsBreak() || !p.hasMainClause(p.before()) {
		start = p.clauseStart()
	}
	second = outline.Between(start, p.stretch.End)
	first = outline.Between(p.stretch.Start, start)
	if !p.hasMainClause(first) {
		first, second = p.previous(), p.stretch
	}
	if !p.hasVerb(second) {
		return nowhere, nowhere
	}
	return first, second
}

// paired is "It not only rained but also hailed". Both pieces must go with a verb.
func (p place) paired(pieces data.Span) (first, second data.Range) {
	first = outline.Between(pieces[0].End, pieces[1].Start)
	second = outline.Between(pieces[1].End, p.Sentence(first.Start).End)
	if p.Is(pieces.First(), conditional) {
		if p.Is(first.End-1, coordinators) || !p.hasVerb(first) || p.hasVerb(p.before()) && !p.followsBreak() {
			return nowhere, nowhere
		}
		return second, first
	}
	conjunct := p.Head(pieces[1].Start)
	joinsClauses := !p.Is(pieces[1].Start, coordinators) || second.Contains(conjunct) && p.headsClause(conjunct)
	if !joinsClauses || !p.hasVerb(first) || !p.hasVerb(second) {
		return nowhere, nowhere
	}
	if !p.hasVerb(p.before()) {
		first.Start = p.stretch.Start // the subject
	}
	return first, second
}

var conditional = outline.WordsOf("if")

// paraphrased is "It rained. This is why we left" and "It rained, which is why we left".
func (p place) paraphrased() (first, second data.Range) {
	start, last := p.signal.Start, p.signal.End-1
	isDeterminer := p.Label(last) == "det" // "after that meeting"
	dependent := p.Tokens[start].Tag == "WDT" || p.Tokens[start].Tag == "VBG" || p.Tokens[start].Tag == "VBN"
	if !p.followsBreak() || isDeterminer && p.Head(last) > last && !p.IsVerb(last-1) {
		return nowhere, nowhere
	}
	if p.hasMainClause(p.before()) {
		return p.before(), outline.Between(start, p.stretch.End)
	}
	if p.hasVerb(p.before()) || dependent && !p.opensStretch() {
		return nowhere, nowhere
	}
	return p.previous(), p.stretch
}
