package neural

import (
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/proposal"
)

// A relation's spans are found by a series of moves, each of which points at a
// token and knows those before it. The connective comes first, then Arg2, then
// Arg1. For each, one move opens it and one closes it, and a third either stops
// or reopens it after a gap. An argument leaves out the parts that were found
// before it, so it needs no gap for those.

type part uint8

const (
	connective part = iota
	arg2
	arg1
	finished
)

type action uint8

const (
	open action = iota
	closeRun
	reopen
	actions
)

const (
	// stop, as a move, ends a part. In place of opening Arg1 it says that Arg1 lies outside the window.
	stop = none

	maxRuns       = 3
	maxConnective = 12 // tokens in one run
)

// draft is a relation after some of its moves.
type draft struct {
	kind   proposal.Kind
	anchor int
	part   part
	action action

	spans    [finished]data.Span
	runs     int // of the present part
	previous int // the token last pointed at

	overlaps bool // the arguments may hold the signal, as the PDTB has it for AltLex
}

func newDraft(kind proposal.Kind, anchor int, l *labels) draft {
	d := draft{kind: kind, anchor: anchor, previous: anchor, action: closeRun}
	d.overlaps = kind == proposal.AtAltLex && l.AltLexInArguments
	switch kind {
	case proposal.AtSentence:
		d.part, d.action = arg2, open
	case proposal.AtClause:
		d.part = arg2
	}
	return d
}

// taken returns the tokens that the present part cannot have.
func (d *draft) taken() data.Span {
	var taken data.Span
	if d.part > connective && !d.overlaps {
		taken = d.spans[connective]
	}
	if d.part > arg2 {
		taken = slices.Concat(taken, d.spans[arg2])
	}
	return taken
}

// options returns the moves that can come next, in ascending order.
func (d *draft) options(w *window) (moves []int) {
	reach, sentence := w.Range, w.sentenceOf(d.anchor)
	switch d.action {
	case closeRun:
		reach.Start = d.previous
	case reopen:
		reach.Start = d.previous + 2
	}
	switch {
	case d.action == reopen && d.runs == maxRuns:
		reach.End = 0
	case d.part == connective && d.action == closeRun:
		reach.End = min(reach.End, d.previous+maxConnective)
	case d.kind == proposal.AtSentence && d.part == arg1:
		reach.End = sentence.Start
	case d.kind == proposal.AtSentence && d.action == open:
		reach = data.Range{Start: d.anchor, End: min(sentence.End, w.End)}
	}
	if d.action == reopen || d.action == open && d.part == arg1 {
		moves = append(moves, stop)
	}
	taken := d.taken()
	for token := reach.Start; token < reach.End; token++ {
		if !taken.Contains(token) && (d.action != open || w.tokens[token].place != punctuation) {
			moves = append(moves, token)
		}
	}
	return moves
}

// after returns the draft after one of its options.
func (d draft) after(move int) draft {
	switch {
	case move == stop:
		d.part, d.action, d.runs, d.previous = d.part+1, open, 0, d.anchor
	case d.action == closeRun:
		run := data.Span{{Start: d.previous, End: move + 1}}.Without(d.taken())
		d.spans[d.part] = slices.Concat(d.spans[d.part], run)
		d.action, d.runs, d.previous = reopen, d.runs+1, move
	default:
		d.action, d.previous = closeRun, move
	}
	return d
}

// towards returns the move that leads to a right frame. It may not be among the options.
func (d *draft) towards(right *proposal.Frame, w *window) int {
	taken := d.taken()
	span := [...]data.Span{right.Connective, right.Arg2, right.Arg1}[d.part].Without(taken)
	switch d.action {
	case open:
		if len(span) == 0 || !w.Contains(span.First()) {
			return stop
		}
		return span.First()
	case closeRun:
		last := d.previous
		for token := last + 1; span.Contains(token) || taken.Contains(token); token++ {
			if span.Contains(token) {
				last = token
			}
		}
		return last
	}
	if next := slices.IndexFunc(span, func(run data.Range) bool { return run.Start > d.previous }); next >= 0 {
		return span[next].Start
	}
	return stop
}
