package analysis

import (
	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/ml/linear"
)

// MaxDepth is how deep a tree is followed. A token below that, or on a cycle,
// is cut loose and taken as a root.
const MaxDepth = 100

// linkTree fills the tree fields of one sentence's tokens and returns its root.
func (d *Doc) linkTree(s data.Range) int {
	for i := s.Start; i < s.End; i++ {
		depth := 0
		for head := d.Tokens[i].Head; head != None && depth <= MaxDepth; head = d.Tokens[head].Head {
			depth++
		}
		if depth > MaxDepth {
			d.Tokens[i].Head = None
		}
		d.Tokens[i].Left, d.Tokens[i].Right = int32(i), int32(i)
	}
	for i := s.End - 1; i >= s.Start; i-- {
		t := &d.Tokens[i]
		if t.Is(Punctuation) {
			continue
		}
		if t.Head != None {
			head := &d.Tokens[t.Head]
			t.NextSibling, head.FirstChild = head.FirstChild, int32(i)
		}
		for above := t.Head; above != None && t.Depth < MaxDepth; above = d.Tokens[above].Head {
			ancestor := &d.Tokens[above]
			ancestor.Left, ancestor.Right = min(ancestor.Left, int32(i)), max(ancestor.Right, int32(i))
			t.Depth++
		}
	}
	for i := s.Start; i < s.End; i++ {
		d.describePhrase(&d.Tokens[i])
	}
	return d.RootOf(data.Span{s})
}

// describePhrase sums up what a token's children say about it.
func (d *Doc) describePhrase(t *Token) {
	if t.Is(Verb) && !t.Is(auxiliaryRole|modifierRole|markerRole) {
		t.Traits |= Clause
	}
	t.Form = t.Tag
	for c := t.FirstChild; c != None; c = d.Tokens[c].NextSibling {
		switch child := &d.Tokens[c]; {
		case child.Is(subjectRole):
			t.Subject = c
			t.Traits |= Clause
		case child.Is(markerRole) && t.Marker == 0:
			t.Marker = child.Word
		case child.Is(auxiliaryRole):
			if t.Form == t.Tag {
				t.Form = linear.Mix(t.Tag, child.Word)
			}
			t.Traits |= Clause | child.Traits&(Finite|Past)
		case child.Is(Negation):
			t.Traits |= Negated
		}
	}
}

// RootOf returns the highest word of a span: of equals, the first that heads a
// clause. A span of punctuation alone gives its first token.
func (d *Doc) RootOf(span data.Span) int {
	root, best := span.First(), int32(4*MaxDepth)
	for _, r := range span {
		for i := r.Start; i < r.End; i++ {
			t := &d.Tokens[i]
			rank := 2*t.Depth + int32(linear.Flag(!t.Is(Clause)))
			if rank < best && !t.Is(Punctuation) {
				root, best = i, rank
			}
		}
	}
	return root
}

// Opened returns the highest phrase that begins at word i, and the highest clause that does, or None.
func (d *Doc) Opened(i int) (phrase, clause int) {
	return d.climb(i, func(t *Token) bool { return int(t.Left) == i })
}

// Closed returns the highest phrase that ends at word i, and the highest clause that does, or None.
func (d *Doc) Closed(i int) (phrase, clause int) {
	return d.climb(i, func(t *Token) bool { return int(t.Right) == i })
}

func (d *Doc) climb(i int, flush func(*Token) bool) (phrase, clause int) {
	phrase, clause = None, None
	for ; i != None && flush(&d.Tokens[i]); i = int(d.Tokens[i].Head) {
		phrase = i
		if d.Tokens[i].Is(Clause) {
			clause = i
		}
	}
	return phrase, clause
}

// ClauseAbove returns the nearest token above i that heads a clause, or None.
func (d *Doc) ClauseAbove(i int) int {
	for i = int(d.At(i).Head); i != None && !d.Tokens[i].Is(Clause); {
		i = int(d.Tokens[i].Head)
	}
	return i
}

// Path returns the labels on the way from one token to another of its
// sentence, and the number of steps up and down.
func (d *Doc) Path(from, to int) (labels, steps Key) {
	const longest = 5
	var up, down Key
	var ups, downs int
	for from != to && from != None && to != None && ups+downs < longest {
		if a, b := &d.Tokens[from], &d.Tokens[to]; a.Depth >= b.Depth {
			up, from = linear.Mix(up, a.Label), int(a.Head)
			ups++
		} else {
			down, to = linear.Mix(down, b.Label), int(b.Head)
			downs++
		}
	}
	if from != to {
		return 1, 1 << 8
	}
	return linear.Mix(up, down), Key(ups<<4 | downs)
}
