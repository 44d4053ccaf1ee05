package conventions

import (
	"context"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/outline"
	"github.com/hence/hence/internal/proposal"
)

// betweenSentences returns a relation for each pair of neighbours that no signal joins.
func (r *reading) betweenSentences(proposed, signalled []proposal.Proposal) (found []proposal.Proposal) {
	joined := make([]bool, len(r.doc.Sentences)) // to earlier text
	for i := range signalled {
		if p := &signalled[i]; r.crosses(&p.Frame) {
			joined[r.doc.Number(p.Anchor)] = true
		}
	}
	for _, p := range proposed {
		if p.Kind != proposal.AtSentence || joined[r.doc.Number(p.Anchor)] || !r.relatesSentences(&p) {
			continue
		}
		if before := r.doc.Number(p.Arg1.Last()); r.isAside(before) {
			if opening := r.doc.Sentences[before]; before == 0 || opening.NewParagraph || opening.Detached {
				continue
			}
			p.Arg1 = data.Span{r.doc.Sentences[before-1].Range}
		}
		r.settle(&p, r.placedGivenSite(p))
		r.reweigh(&p)
		found = append(found, p)
	}
	return found
}

// relatesSentences is true of neighbours in a paragraph, unless one is only a label.
func (r *reading) relatesSentences(p *proposal.Proposal) bool {
	number := r.doc.Number(p.Anchor)
	switch sentence := r.doc.Sentences[number]; {
	case number == 0 || sentence.Detached || r.isAside(number):
		return false
	case sentence.NewParagraph:
		return r.manual == PDTB3 && r.learned.Decisions[p.Kind].Keeps(p)
	}
	return r.likely(p) || r.isProse(number) && (r.isProse(number-1) || r.isAside(number-1))
}

func (r *reading) isProse(sentence int) bool {
	const longestLabel = 3 // words
	words := r.doc.Trim(r.doc.Sentences[sentence].Range)
	return words.Len() > longestLabel || outline.Any(words, r.doc.IsVerb)
}

var openingBrackets = outline.WordsOf("( [")

// isAside is true of a sentence such as "(Applause)".
func (r *reading) isAside(sentence int) bool {
	return r.doc.Is(r.doc.Sentences[sentence].Start, openingBrackets) && !r.isProse(sentence)
}

// withinSentences returns the relations without a signal at semicolons and, in PDTB-3, those that the model finds.
func (r *reading) withinSentences(
	ctx context.Context, proposed, signalled []proposal.Proposal,
) ([]proposal.Proposal, error) {
	marked := make([]bool, len(r.doc.Tokens)+1) // where a relation's signal or Arg2 begins
	for _, p := range signalled {
		marked[p.Anchor], marked[p.Connective[0].End] = true, true
		marked[p.Arg2.First()] = true
	}
	var found []proposal.Proposal
	for _, p := range proposed {
		if p.Kind == proposal.AtClause && !marked[p.Anchor] && r.learned.Decisions[p.Kind].Keeps(&p) && !r.isListItem(&p) {
			marked[p.Anchor] = true
			r.settle(&p, r.placed(&p))
			found = append(found, p)
		}
	}
	frames := slices.DeleteFunc(r.atSemicolons(), func(f proposal.Frame) bool { return marked[f.Anchor] })
	classified, err := r.Reading.Classify(ctx, frames)
	for _, p := range classified {
		if p.Classes != nil {
			r.settle(&p, 1)
			p.RuleOut(data.SenseHypophora)
			found = append(found, p)
		}
	}
	return found, err
}

// isListItem is the "to read" of "time to rest, to read". PDTB-3 relates only conjuncts that have tense.
func (r *reading) isListItem(p *proposal.Proposal) bool {
	verb := outline.Find(p.Arg2[0], r.doc.IsVerb)
	if verb == outline.None || r.hasTense(p.Arg2) || r.doc.Tokens[verb].Tag == "VBN" {
		return false
	}
	sense, _, _ := p.Likeliest(data.CoNLL)
	return sense == "Expansion.Conjunction" && (r.doc.Tokens[verb].Tag == "VBG" || r.doc.Tokens[p.Anchor].Tag == "TO")
}

// atSemicolons returns a frame for each semicolon, outside brackets, that stands between two full clauses.
func (r *reading) atSemicolons() (frames []proposal.Frame) {
	for _, sentence := range r.doc.Sentences {
		var previous data.Range
		start, depth := sentence.Start, 0
		for i := start; i <= sentence.End; i++ {
			if i < sentence.End {
				if !r.doc.IsMark(i) {
					continue
				}
				depth += r.nesting(i)
				if r.doc.Tokens[i].Word != ";" || depth > 0 {
					continue
				}
			}
			clause := r.doc.Trim(outline.Between(start, i))
			if previous.Len() > 0 && r.hasTense(data.Span{previous}) && r.hasTense(data.Span{clause}) {
				frames = append(frames, proposal.FrameOf(r.doc.Document, nil, data.Span{previous}, data.Span{clause}))
			}
			previous, start = clause, i+1
		}
	}
	return frames
}

func (r *reading) hasTense(span data.Span) bool {
	return slices.ContainsFunc(span, func(run data.Range) bool { return outline.Any(run, r.doc.IsFinite) })
}
