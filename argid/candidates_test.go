package argid

import (
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/testenv"
	"github.com/hence/hence/lexical"
)

func span(bounds ...int) (s data.Span) {
	for i := 0; i < len(bounds); i += 2 {
		s = append(s, between(bounds[i], bounds[i+1]))
	}
	return s
}

func TestCandidatesCoverEveryShape(t *testing.T) {
	// Tokens 0, 3 and 6 begin the earlier sentences, and 11 the one with the connective.
	doc := analysis.Whole(testenv.Document("A a .", "B b .", "C c , c .", "D , e , f because g , h , i .", "J j ."), new(lexical.Words))
	for _, word := range []int{9, 13, 15, 16, 19, 21} {
		doc.Tokens[word].Boundary = 0.9
	}
	own := span(17, 18)
	for _, c := range []struct {
		arg1, arg2    data.Span
		first, second shape
	}{
		{span(15, 16), own, clausesBefore, ownClauses},
		{span(19, 22), own, clausesAfter, ownClauses},
		{span(13, 16, 19, 20), own, clausesAround, ownClauses},
		{span(11, 12, 15, 16), span(17, 18, 21, 22), clausesBeforeWithGap, ownClausesWithGap},
		{span(6, 10), span(11, 16, 17, 22), previousSentence, ownSentence},
		{span(0, 2), span(11, 16, 17, 25), earlierSentence, withLaterSentences},
		{span(3, 10), own, severalSentences, ownClauses},
		{span(6, 8), own, partOfPreviousSentence, ownClauses},
	} {
		var k ranking
		gold := analysis.Gold{Link: analysis.Link{Site: analysis.Site{At: 16, Connective: data.SpanOf(16)}, Arg1: c.arg1, Arg2: c.arg2}}
		second, first := k.locate(doc, &gold, allShapes)
		if first < 0 || k.firsts[first].shape != c.first || k.seconds[second].shape != c.second {
			t.Errorf("%v and %v are not proposed as shapes %d and %d", c.arg1, c.arg2, c.first, c.second)
		}
	}
}

func TestRunOnSentenceHasBoundedCandidates(t *testing.T) {
	doc := analysis.Whole(testenv.Document(strings.Repeat("w ", 2000)), new(lexical.Words))
	for i := range doc.Tokens {
		doc.Tokens[i].Boundary = 0.9
	}
	var s search
	s.reset(doc, analysis.Site{At: 1000, Connective: data.SpanOf(1000)}, allShapes)
	seconds := s.secondArguments(nil)
	for _, c := range append(s.firstArguments(nil, &seconds[1]), seconds...) {
		if c.span.Len() > 2*longestScan+1 {
			t.Fatalf("a candidate has %d tokens", c.span.Len())
		}
	}
	if len(seconds) > 100 {
		t.Errorf("there are %d candidates for Arg2", len(seconds))
	}
}

func TestLearnFinisherFollowsTheData(t *testing.T) {
	doc := analysis.Whole(testenv.Document("It rained .", "We , however , left ."), new(lexical.Words))
	for want, arg2 := range map[bool]data.Span{true: span(3, 4, 7, 8), false: span(3, 5, 6, 8)} {
		gold := analysis.Gold{Link: analysis.Link{Arg1: span(0, 2), Arg2: arg2}}
		if got := LearnFinisher([]analysis.Example{{Doc: doc, Gold: []analysis.Gold{gold}}}); got.Gaps != want {
			t.Errorf("%v gives %+v", arg2, got)
		}
	}
}
