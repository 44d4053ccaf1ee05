package attribution

import (
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/outline"
	"github.com/hence/hence/lexical"
)

type question uint8

const (
	isCue question = iota
	startsAt
	endsAt
)

// reach is how many tokens a phrase may have on either side of its cue.
const reach = 40

// choice is one answer to a question about a cue.
type choice struct {
	*outline.Doc
	question question
	cue      int
	at       int // the first or last word; for isCue, the cue or None
	commas   int // between the two
	rank     int // among the choices, from the cue outwards
}

// choicesOf lists the answers to a question. There is at least one.
func choicesOf(doc *outline.Doc, cue int, q question) []choice {
	if q == isCue {
		return []choice{{Doc: doc, cue: cue, at: outline.None}, {Doc: doc, cue: cue, at: cue}}
	}
	var choices []choice
	c := choice{Doc: doc, question: q, cue: cue, at: cue}
	for sentence := doc.Sentence(cue); sentence.Contains(c.at) && max(c.at-cue, cue-c.at) <= reach; c.at += c.step() {
		if doc.IsMark(c.at) {
			c.commas++
		} else if c.at == cue || c.atBoundary() {
			c.rank = len(choices)
			choices = append(choices, c)
		}
	}
	return choices
}

// step is the direction away from the cue.
func (c *choice) step() int {
	if c.question == startsAt {
		return -1
	}
	return 1
}

// beyond returns the token so many steps further out than the choice, or None.
func (c *choice) beyond(steps int) int { return c.within(c.at + steps*c.step()) }

func (c *choice) within(i int) int {
	if c.Sentence(c.cue).Contains(i) {
		return i
	}
	return outline.None
}

// atBoundary rules out a cut between a word and its own head.
func (c *choice) atBoundary() bool {
	next := c.beyond(1)
	if next == outline.None || c.IsMark(next) {
		return true
	}
	outer := c.outermost(next)
	return c.Head(c.at) != next && (c.Head(outer) == c.cue || c.Subtree(outer).Contains(c.cue) || c.Subtree(outer).Len() > 3)
}

// outermost returns the highest word whose phrase begins at a token, as seen from the cue.
func (c *choice) outermost(i int) int {
	const highest = 8
	top := i
	for range highest {
		head := c.Head(top)
		if head == outline.None || (head-i)*c.step() < 0 || c.Subtree(head).Contains(i-c.step()) {
			break
		}
		top = head
	}
	return top
}

func (c *choice) word(i int) linear.Key {
	if i == outline.None {
		return 0
	}
	return linear.Key(c.Word(i))
}

func (c *choice) tag(i int) linear.Key {
	if i == outline.None {
		return 0
	}
	return linear.Name(c.Tokens[i].Tag)
}

func (c *choice) label(i int) linear.Key {
	if i == outline.None {
		return 0
	}
	return linear.Name(c.Tokens[i].Label)
}

// side tells whether a token is absent, before the cue or after it.
func (c *choice) side(i int) linear.Key {
	return linear.Flag(i != outline.None) + linear.Flag(i > c.cue)
}

var groups = linear.Groups[*choice]{{Name: "attribution", Extract: func(v *linear.Vector, c *choice) {
	switch {
	case c.question != isCue:
		edgeFeatures(v, c)
	case c.at != outline.None:
		cueFeatures(v, c)
	default:
		v.Add("none")
	}
}}}

func cueFeatures(v *linear.Vector, c *choice) {
	const stemLength = 4
	written := c.Tokens[c.cue].Word
	stem := linear.Key(lexical.LowerKeyOf(written[:min(len(written), stemLength)]))
	clause, subject, object := c.Child(c.cue, "ccomp"), c.Subject(c.cue), c.Child(c.cue, "obj", "xcomp")
	next, previous := c.within(c.cue+1), c.within(c.cue-1)
	sentence := c.Sentence(c.cue)
	verbs := linear.Flag(outline.Any(outline.Between(max(sentence.Start, c.cue-reach), c.cue-1), c.IsFinite)) +
		2*linear.Flag(outline.Any(outline.Between(c.cue+1, min(sentence.End, c.cue+reach)), c.IsFinite))
	speaks := linear.Flag(IsSpeech(c.Doc, c.cue))
	v.Add("word", c.word(c.cue))
	v.Add("kind", speaks, c.side(clause), c.side(object))
	v.Add("kind and verbs", speaks, verbs, c.tag(next))
	v.Add("stem", stem)
	v.Add("stem and clause", stem, c.side(clause))
	v.Add("stem and next", stem, c.tag(next))
	v.Add("frame", c.side(clause), c.side(subject), c.side(object))
	v.Add("role", c.label(c.cue), c.side(c.Head(c.cue)), c.side(clause))
	v.Add("form", c.tag(c.cue), c.side(clause))
	v.Add("subject", c.word(subject), c.side(clause))
	v.Add("speaker", c.word(subject), stem)
	v.Add("following", c.word(next), c.side(clause))
	v.Add("following tags", c.tag(next), c.tag(c.within(c.cue+2)))
	v.Add("preceding", c.word(previous))
	v.Add("preceding tags", c.tag(previous), c.tag(c.within(c.cue-2)))
	v.Add("other verbs", verbs, c.side(clause), c.side(object))
	v.Add("verbs and stem", verbs, stem)
	if subject != outline.None {
		before := c.tag(c.within(min(c.cue, c.Subtree(subject).Start) - 1))
		v.Add("before subject", before, c.tag(next))
		v.Add("set apart", before, speaks, c.side(subject))
	}
	if clause != outline.None {
		opening := c.Subtree(clause).Start
		v.Add("opening", c.word(opening))
		v.Add("content", c.tag(opening), c.side(c.Subject(clause)))
	}
}

func edgeFeatures(v *linear.Vector, c *choice) {
	q, next := linear.Key(c.question), c.beyond(1)
	clause, subject := c.Child(c.cue, "ccomp"), c.Subject(c.cue)
	inside := outline.Between(min(c.at, c.cue), max(c.at, c.cue)+1)
	holds := func(i int) linear.Key { return c.side(i) + 3*linear.Flag(inside.Contains(i)) }
	word := next
	for steps := 2; word != outline.None && c.IsMark(word) && steps < reach; steps++ {
		word = c.beyond(steps)
	}
	outer := outline.None
	if word != outline.None {
		outer = c.outermost(word)
		v.Add("attachment", q, c.label(outer), linear.Flag(c.Head(outer) == c.cue), linear.Flag(word == next))
	}
	own := c.Trim(c.Subtree(c.cue))
	v.Add("outside", q, c.word(next))
	v.Add("outside tags", q, c.tag(next), c.tag(c.beyond(2)))
	v.Add("next word", q, c.word(word), c.label(word))
	v.Add("inside", q, c.word(c.at))
	v.Add("across", q, c.tag(c.at), c.tag(next))
	v.Add("phrase", q, c.label(outer), c.side(clause))
	v.Add("length", q, linear.Bucket(inside.Len()), c.side(subject))
	v.Add("marks", q, linear.Bucket(c.commas), c.side(clause))
	v.Add("other clause", q, linear.Flag(outline.Any(inside, func(i int) bool { return c.Label(i) == "mark" })))
	v.Add("last phrase", q, c.label(c.at), c.side(clause), linear.Flag(next == outline.None || word == outline.None))
	v.Add("rank", q, linear.Bucket(c.rank))
	v.Add("holds", q, holds(clause), holds(subject))
	v.Add("governor", q, holds(c.Head(c.cue)), c.label(c.cue))
	v.Add("whole", q, linear.Flag(c.at == own.Start || c.at == own.End-1), linear.Flag(own.Contains(c.at)), c.side(clause))
	if clause != outline.None {
		v.Add("in content", q, linear.Flag(c.Subtree(clause).Contains(c.at)), linear.Flag(c.Subtree(clause).Contains(word)))
	}
}
