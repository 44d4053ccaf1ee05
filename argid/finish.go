package argid

import (
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/attribution"
	"github.com/hence/hence/internal/proposal"
)

// Finisher is the post-processor. It always removes punctuation and quotes from
// the two ends of an argument; corpora differ in the rest.
type Finisher struct {
	Gaps         bool // remove punctuation around a gap too
	Attribution  bool // remove "she added"
	AltLexInside bool // put an AltLex phrase back into Arg2
}

// LearnFinisher follows what most gold arguments do. It leaves attribution to
// the ranker, which learns where to leave it out.
func LearnFinisher(examples []analysis.Example) Finisher {
	var gaps, inside int
	vote := func(tally *int, yes bool) {
		if yes {
			*tally++
		} else {
			*tally--
		}
	}
	for _, e := range examples {
		for _, g := range e.Gold {
			if g.Kind == proposal.AtAltLex {
				vote(&inside, g.Arg2.Contains(g.At))
			}
			for _, arg := range []data.Span{g.Arg1, g.Arg2} {
				for _, r := range arg[:len(arg)-1] {
					if kept := e.Tokens[r.End-1].Word == comma; kept || e.Tokens[r.End].Word == comma {
						vote(&gaps, !kept)
					}
				}
			}
		}
	}
	return Finisher{Gaps: gaps >= 0, AltLexInside: inside > 0}
}

// Finish trims a link's arguments, and reports whether anything is left of both.
func (f Finisher) Finish(doc *analysis.Doc, link *analysis.Link) bool {
	if f.AltLexInside && link.Kind == proposal.AtAltLex {
		link.Arg2 = slices.Concat(link.Arg2, link.Connective).Sorted()
	}
	link.Arg1, link.Arg2 = f.finish(doc, link.Arg1), f.finish(doc, link.Arg2)
	return len(link.Arg1) > 0 && len(link.Arg2) > 0
}

func (f Finisher) finish(doc *analysis.Doc, arg data.Span) data.Span {
	arg = doc.TrimSpan(arg)
	if f.Attribution {
		arg = attribution.Without(doc.Source, arg.Shifted(doc.Offset)).Shifted(-doc.Offset)
	}
	if !f.Gaps || len(arg) < 2 {
		return arg
	}
	var trimmed data.Span
	for _, r := range arg {
		trimmed = trimmed.Append(doc.Trim(r))
	}
	return trimmed
}
