package implicit

import (
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/internal/sense"
)

// DetectorGroups are the features that tell whether a relation begins at a sentence or clause.
var DetectorGroups = linear.Groups[*Place]{
	{Name: "signals", Extract: signalFeatures},
	{Name: "seam", Extract: seamFeatures},
	{Name: "context", Extract: contextFeatures},
	{Name: "layout", Extract: ofPair(sense.LayoutFeatures)},
	{Name: "openings", Extract: ofPair(sense.OpeningFeatures)},
	{Name: "clauses", Extract: ofPair(sense.ClauseFeatures)},
	{Name: "words", Extract: ofPair(sense.WordFeatures)},
	{Name: "overlap", Extract: ofPair(sense.OverlapFeatures)},
}

func ofPair(extract func(*linear.Vector, *sense.Pair)) func(*linear.Vector, *Place) {
	return func(v *linear.Vector, p *Place) { extract(v, &p.Pair) }
}

// signalFeatures describes the explicit relations that may already do the job.
func signalFeatures(v *linear.Vector, p *Place) {
	d := p.Doc
	if p.Kind == proposal.AtClause {
		link := p.signals.byToken[p.At]
		if link == nil {
			link = &analysis.Link{}
		}
		v.Measure(link.Probability)
		v.Add("here", link.Cue, linear.Band(link.Probability))
		v.Add("next", d.Beside(p.At, 1).Word, linear.Flag(d.Beside(p.At, 1).Signal > 0))
		return
	}
	own := int(d.Tokens[p.At].Sentence)
	var outward [3]float32 // for the sentence before, this one and the next
	for offset := range outward {
		sentence := own + offset - 1
		if sentence == len(d.Sentences) {
			break
		}
		for _, link := range p.signals.bySentence[sentence] {
			if back := sentence - int(d.Tokens[link.Arg1.Last()].Sentence); back > 0 {
				outward[offset] = max(outward[offset], link.Probability)
				v.Add("outward", analysis.Key(offset), linear.Bucket(min(back, 3)), linear.Band(link.Probability))
				v.Add("outward cue", analysis.Key(offset), link.Cue)
			}
		}
	}
	v.Measure(outward[:]...)
}

func seamFeatures(v *linear.Vector, p *Place) {
	if p.Kind != proposal.AtClause {
		return
	}
	seam, boundary := p.Doc.SeamAt(p.At), p.Doc.Tokens[p.At].Boundary
	analysis.SeamWords(v, &seam)
	analysis.SeamTree(v, &seam)
	v.Add("boundary", linear.Band(boundary), p.Doc.Tokens[p.At].Tag)
	v.Measure(proposal.LogOdds(boundary) / 4)
}

// contextFeatures asks whether a sentence goes with the one before, or rather with others.
func contextFeatures(v *linear.Vector, p *Place) {
	if p.Kind != proposal.AtSentence {
		return
	}
	d := p.Doc
	own := int(d.Tokens[p.At].Sentence)
	earlier, later := max(own-2, 0), min(own+1, len(d.Sentences)-1)
	here, previous := &d.Sentences[own], &d.Sentences[own-1]
	base := d.Similarity(own-1, own)
	gain := func(a, b int) float32 { return d.Similarity(a, b) - base }
	v.Measure(3*gain(earlier, own), 3*gain(earlier, own-1), 3*min(gain(own, later), 0.3))
	v.AddEach("style", linear.Flag(here.NewParagraph), d.StyleAt(p.At).Register[:])
	v.Add("paragraph", linear.Flag(here.NewParagraph), previous.Ending)
	v.Add("paragraph starts", linear.Flag(here.NewParagraph), linear.Flag(previous.NewParagraph),
		linear.Flag(d.Sentences[later].NewParagraph))
	v.Add("paragraph lengths", linear.Flag(here.NewParagraph), linear.Bucket(previous.Words.Len())/2,
		linear.Bucket(here.Words.Len())/2)
	v.Add("shared earlier", linear.Bucket(here.Content.Shared(&d.Sentences[earlier].Content)),
		linear.Bucket(here.Content.Shared(&previous.Content)))
	v.Add("first in paragraph", linear.Flag(here.NewParagraph), d.At(here.Words.Start).Word)
	v.Add("earlier start", linear.Flag(previous.NewParagraph), d.At(d.Sentences[earlier].Words.Start).Word)
	v.Add("same start", linear.Flag(d.At(d.Sentences[earlier].Words.Start).Word == d.At(here.Words.Start).Word))
	earlierRoot := &d.Tokens[d.Sentences[earlier].Root]
	v.Add("same subject", linear.Flag(d.At(int(earlierRoot.Subject)).Word == p.Second.Subject.Word), p.Subjects())
	v.Add("same tense", earlierRoot.Has(analysis.Past), p.First.Root.Has(analysis.Past), p.Second.Root.Has(analysis.Past))
	v.Add("previous place", linear.Bucket(previous.Place), linear.Flag(here.NewParagraph))
	v.Add("quotes", d.At(previous.Start).Tag, d.At(previous.End-1).Tag, d.At(here.Start).Has(analysis.Punctuation))
	v.Add("earlier", d.Sentences[earlier].Ending, linear.Bucket(d.Sentences[earlier].Words.Len())/2)
	v.Add("later", d.Sentences[later].Ending, linear.Bucket(d.Sentences[later].Words.Len())/2)
}
