package prose

import (
	"sort"
	"strings"

	"github.com/hence/hence/data"
)

// excerpt is a text made from parts of another, which remembers where each part came from.
type excerpt struct {
	original string
	text     strings.Builder // stays empty while the excerpt is one slice of the original
	pieces   []piece
}

// piece is a part of an excerpt. If it is as long as its source, it maps byte for byte.
type piece struct {
	data.Range
	source data.Range
}

func (p piece) bytewise() bool { return p.Len() == p.source.Len() }

func (e *excerpt) reset(original string) { *e = excerpt{original: original, pieces: e.pieces[:0]} }

func (e *excerpt) String() string {
	if e.text.Len() == 0 && len(e.pieces) > 0 {
		return e.original[e.pieces[0].source.Start:e.pieces[0].source.End]
	}
	return e.text.String()
}

// last returns the latest piece, or an empty one.
func (e *excerpt) last() piece {
	if len(e.pieces) == 0 {
		return piece{}
	}
	return e.pieces[len(e.pieces)-1]
}

// keep adds a part of the original as it is.
func (e *excerpt) keep(start, end int) {
	if len(e.pieces) == 0 && start < end {
		e.pieces = append(e.pieces, piece{data.Range{End: end - start}, data.Range{Start: start, End: end}})
		return
	}
	e.replace(start, end, e.original[start:end])
}

// insert adds what stands for nothing in the original.
func (e *excerpt) insert(text string) { e.replace(e.last().source.End, e.last().source.End, text) }

// replace adds a text in place of a part of the original, which must not lie before an earlier part.
func (e *excerpt) replace(start, end int, text string) {
	last := e.last()
	if text == "" || start < last.source.End {
		return
	}
	if e.text.Len() == 0 {
		e.text.WriteString(e.String())
	}
	e.text.WriteString(text)
	added := piece{data.Range{Start: last.End, End: last.End + len(text)}, data.Range{Start: start, End: end}}
	if len(e.pieces) > 0 && last.source.End == start && last.bytewise() && added.bytewise() {
		added.Start, added.source.Start = last.Start, last.source.Start
		e.pieces = e.pieces[:len(e.pieces)-1]
	}
	e.pieces = append(e.pieces, added)
}

// source returns the bytes of the original that a range, which is not empty, stands for.
func (e *excerpt) source(r data.Range) data.Range {
	first, last := e.pieceAt(r.Start), e.pieceAt(r.End-1)
	source := data.Range{Start: first.source.Start, End: last.source.End}
	if first.bytewise() {
		source.Start += r.Start - first.Start
	}
	if last.bytewise() {
		source.End -= last.End - r.End
	}
	return source
}

func (e *excerpt) pieceAt(offset int) *piece {
	return &e.pieces[sort.Search(len(e.pieces)-1, func(i int) bool { return e.pieces[i].End > offset })]
}
