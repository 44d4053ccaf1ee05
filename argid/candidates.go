package argid

import (
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/proposal"
)

// shape names the rule that proposed a candidate.
type shape uint8

const (
	// For Arg2.
	ownSentence shape = iota
	ownClauses
	ownClausesWithGap
	withLaterSentences

	// For Arg1.
	clausesBefore
	clausesAfter
	clausesAround
	clausesBeforeWithGap
	previousSentence
	earlierSentence
	severalSentences
	partOfPreviousSentence

	shapes
)

// shapeSet has a bit for each shape.
type shapeSet uint16

const allShapes shapeSet = 1<<shapes - 1

func (s shapeSet) has(one shape) bool { return s&(1<<one) != 0 }

const (
	likelyBoundary = 0.03 // cuts a sentence into pieces
	strongBoundary = 0.10 // may border a gap
	reach          = 7    // pieces on either side of a site
	lookBack       = 10   // sentences
	mostSentences  = 4    // in one argument
	longestScan    = 150  // tokens on either side of a site
)

// Context is how many sentences before and after a site the ranker may read.
const Context = lookBack + mostSentences

// Candidate is a span that could be an argument.
type Candidate struct {
	*search
	shape shape
	raw   [2]data.Range // as cut, with punctuation and the connective
	span  data.Span     // trimmed, without the connective
	root  int
	arg2  *Candidate // set on a candidate for Arg1
}

// search proposes the candidates at one site.
type search struct {
	doc     *analysis.Doc
	site    analysis.Site
	allowed shapeSet

	hinge int
	role  analysis.Key // how the site hangs in its sentence; connectives that share it behave alike
	cuts  []int        // edges of the pieces of the site's sentence

	ranges []data.Range // holds every candidate's span
	seen   []analysis.Key
}

func (s *search) reset(doc *analysis.Doc, site analysis.Site, allowed shapeSet) {
	*s = search{doc: doc, site: site, allowed: allowed, cuts: s.cuts[:0], ranges: s.ranges[:0], seen: s.seen}
	s.hinge = doc.Hinge(&site)
	s.role = linear.Mix(linear.Key(site.Kind)<<1|linear.Flag(doc.Initial(site.At)), linear.Key(len(site.Connective)))
	if site.Kind != proposal.AtSentence {
		s.role = linear.Mix(s.role, doc.Tokens[s.hinge].Label)
	}
	s.cuts = s.cut(s.cuts, doc.SentenceOf(site.At), site.At)
}

// cut appends the edges of a sentence's pieces that lie within reach of a token.
func (s *search) cut(cuts []int, sentence *analysis.Sentence, near int) []int {
	cuts = append(cuts, sentence.Start)
	at := 0
	for i := max(sentence.Words.Start+1, near-longestScan); i < min(sentence.Words.End, near+longestScan); i++ {
		if s.doc.Tokens[i].Boundary <= likelyBoundary && i != s.site.At {
			continue
		}
		edge := i
		for s.doc.Tokens[edge-1].Is(analysis.Opening) {
			edge--
		}
		cuts = append(cuts, edge)
		if edge <= near {
			at = len(cuts) - 1
		}
	}
	cuts = cuts[:min(len(cuts), at+reach+1)]
	cuts = slices.Delete(cuts, 1, max(1, at-reach+1))
	if sentence.Len() > 2*longestScan {
		// A run-on sentence is not read to its ends, so that time stays linear.
		cuts[0] = max(cuts[0], near-longestScan-1)
		return append(cuts, min(sentence.End, near+longestScan))
	}
	return append(cuts, sentence.End)
}

// strong reports whether a cut may border a gap.
func (s *search) strong(cut int) bool {
	word := s.doc.Trim(data.Range{Start: cut, End: s.doc.SentenceOf(s.site.At).End}).Start
	return word == s.site.At || s.doc.At(word).Boundary > strongBoundary
}

// propose adds a candidate of one or two runs, unless it is empty or there already.
func (s *search) propose(list []Candidate, arg2 *Candidate, shape shape, runs ...data.Range) []Candidate {
	if !s.allowed.has(shape) {
		return list
	}
	c := Candidate{search: s, shape: shape, arg2: arg2}
	copy(c.raw[:], runs)
	start := len(s.ranges)
	for _, run := range runs {
		for _, piece := range s.site.Connective {
			if piece.Start < run.End && run.Start < piece.End {
				s.keep(data.Range{Start: run.Start, End: piece.Start})
				run.Start = piece.End
			}
		}
		s.keep(run)
	}
	c.span = s.ranges[start:len(s.ranges):len(s.ranges)]
	identity := identify(c.span)
	if len(c.span) == 0 || slices.Contains(s.seen, identity) {
		return list
	}
	s.seen = append(s.seen, identity)
	if c.inOneSentence() && shape != ownSentence && shape != previousSentence && shape != earlierSentence {
		c.root = s.doc.RootOf(c.span)
	} else {
		c.root = s.doc.SentenceOf(c.span.First()).Root
	}
	return append(list, c)
}

func (s *search) keep(r data.Range) {
	r = s.doc.Trim(r)
	if r.Len() > 0 {
		s.ranges = append(s.ranges, r)
	}
}

func identify(span data.Span) (key analysis.Key) {
	for _, r := range span {
		key = linear.Mix(key, analysis.Key(r.Start)<<32|analysis.Key(r.End))
	}
	return key
}

func (c *Candidate) inOneSentence() bool {
	return c.doc.Tokens[c.span.First()].Sentence == c.doc.Tokens[c.span.Last()].Sentence
}

// untrimmed returns the candidate as the post-processor takes it.
func (c *Candidate) untrimmed() data.Span {
	return data.Span{}.Append(c.raw[0]).Append(c.raw[1]).Without(c.site.Connective)
}

func between(start, end int) data.Range { return data.Range{Start: start, End: end} }

// secondArguments proposes Arg2: pieces at the site, or its sentence and those that follow.
func (s *search) secondArguments(list []Candidate) []Candidate {
	s.seen = s.seen[:0]
	cuts, last := s.cuts, len(s.cuts)-1
	list = s.propose(list, nil, ownSentence, between(cuts[0], cuts[last]))
	from, to := s.pieceAt(s.site.At), s.pieceAt(s.site.At)
	if n := len(s.site.Connective); n > 1 {
		to = s.pieceAt(s.site.Connective[n-1].Start)
	}
	const back, ahead = 3, 2
	earliest, latest := max(0, from-back), min(last-1, to+ahead)
	switch s.site.Kind {
	case proposal.AtClause:
		earliest, latest = from, from
	case proposal.AtSentence:
		latest = last - 1
	}
	for i := earliest; i <= latest; i++ {
		for j := max(i, from) + 1; j <= last; j++ {
			list = s.propose(list, nil, ownClauses, between(cuts[i], cuts[j]))
		}
	}
	list = s.withGaps(list, nil, ownClausesWithGap, cuts[from:], 1)
	number := int(s.doc.Tokens[s.site.At].Sentence)
	for _, later := range s.doc.Sentences[number+1 : min(number+mostSentences, len(s.doc.Sentences))] {
		list = s.propose(list, nil, withLaterSentences, between(cuts[0], later.End))
	}
	return list
}

func (s *search) pieceAt(token int) int {
	after, _ := slices.BinarySearch(s.cuts, token+1)
	return min(after, len(s.cuts)-1) - 1
}

// withGaps proposes spans over some cuts that skip a few pieces. They begin at one of the first starts cuts.
func (s *search) withGaps(list []Candidate, arg2 *Candidate, shape shape, cuts []int, starts int) []Candidate {
	const widestGap, most = 3, 12
	if !s.allowed.has(shape) {
		return list
	}
	var buffer [2*reach + 2]int
	strong := buffer[:0]
	for i, cut := range cuts {
		if i == 0 || i == len(cuts)-1 || s.strong(cut) {
			strong = append(strong, cut)
		}
	}
	limit := len(list) + most
	for width := 1; width <= widestGap; width++ {
		for end := len(strong) - 1; end > 0; end-- {
			for gap := end - 1 - width; gap > 0; gap-- {
				for start := min(gap, starts) - 1; start >= 0 && len(list) < limit; start-- {
					if starts == 1 || end == len(strong)-1 {
						before, after := between(strong[start], strong[gap]), between(strong[gap+width], strong[end])
						list = s.propose(list, arg2, shape, before, after)
					}
				}
			}
		}
	}
	return list
}

// firstArguments proposes Arg1 for one Arg2.
func (s *search) firstArguments(list []Candidate, arg2 *Candidate) []Candidate {
	s.seen = s.seen[:0]
	if s.site.Kind != proposal.AtSentence {
		list = s.inSameSentence(list, arg2)
	}
	if s.site.Kind != proposal.AtClause {
		list = s.inEarlierSentences(list, arg2)
	}
	return list
}

func (s *search) inSameSentence(list []Candidate, arg2 *Candidate) []Candidate {
	const skipped = 3 // pieces between the arguments
	before := s.cuts[:s.pieceAt(arg2.raw[0].Start)+1]
	after := s.cuts[s.pieceAt(max(arg2.raw[0].End, arg2.raw[1].End)-1)+1:]
	for j := len(before) - 1; j > 0; j-- {
		for i := j - 1; i >= 0; i-- {
			list = s.propose(list, arg2, clausesBefore, between(before[i], before[j]))
		}
	}
	list = s.withGaps(list, arg2, clausesBeforeWithGap, before, len(before))
	for i := range min(skipped, len(after)-1) {
		for _, end := range after[i+1:] {
			list = s.propose(list, arg2, clausesAfter, between(after[i], end))
		}
	}
	if len(after) > 1 && s.strong(after[0]) {
		for _, start := range before[max(0, len(before)-1-skipped) : len(before)-1] {
			for _, end := range after[1:] {
				list = s.propose(list, arg2, clausesAround, between(start, before[len(before)-1]), between(after[0], end))
			}
		}
	}
	return list
}

func (s *search) inEarlierSentences(list []Candidate, arg2 *Candidate) []Candidate {
	number := int(s.doc.Tokens[s.site.At].Sentence)
	if number == 0 {
		return list
	}
	previous := &s.doc.Sentences[number-1]
	list = s.propose(list, arg2, previousSentence, previous.Range)
	for back := 2; back <= min(lookBack, number); back++ {
		earlier := &s.doc.Sentences[number-back]
		list = s.propose(list, arg2, earlierSentence, earlier.Range)
		if back <= mostSentences {
			list = s.propose(list, arg2, severalSentences, between(earlier.Start, previous.End))
		}
	}
	if s.allowed.has(partOfPreviousSentence) {
		cuts := s.cut(nil, previous, previous.End-1)
		for i, start := range cuts {
			for _, end := range cuts[i+1:] {
				list = s.propose(list, arg2, partOfPreviousSentence, between(start, end))
			}
		}
	}
	return list
}
