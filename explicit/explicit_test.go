package explicit

import (
	"slices"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/testenv"
	"github.com/hence/hence/lexical"
)

func analyse(sentences ...string) *analysis.Doc {
	return analysis.Whole(testenv.Document(sentences...), new(lexical.Words))
}

func phrasesOf(doc *analysis.Doc, sites []analysis.Site) (phrases []string) {
	for _, site := range sites {
		phrases = append(phrases, PhraseOf(doc, site.Connective))
	}
	return phrases
}

func TestLongestMatchWins(t *testing.T) {
	detector := NewDetector(newLexicon(wordList{phrases: []string{"after", "as", "as soon as", "if", "if … then", "then"}, modifiable: []string{"after"}}))
	for sentence, want := range map[string][]string{
		"AS soon as it stops":            {"as soon as"},
		"If it rains , then we stay":     {"if … then"},
		"Then we stay if it rains":       {"then", "if"},
		"we left two weeks after it did": {"two weeks after"},
		"we left town after it did":      {"after"},
	} {
		doc := analyse(sentence, "then")
		if got := phrasesOf(doc, detector.Find(doc)); !slices.Equal(got, append(want, "then")) {
			t.Errorf("%s: got %q", sentence, got)
		}
	}
}

func TestModifierDoesNotChangeTheCue(t *testing.T) {
	if cueOf("partly because") != cueOf("because") || cueOf("even if") == cueOf("if") {
		t.Error(`"partly" must be stripped, and "even" kept`)
	}
}

func TestUnseenConnectiveIsTakenForItsSynonym(t *testing.T) {
	detector := NewDetector(newLexicon(wordList{phrases: []string{"in addition", "likewise"}})).WithStandIns()
	doc := analyse("In addition , similarly , likewise , conversely")
	sites := detector.Find(doc)
	if got := phrasesOf(doc, sites); !slices.Equal(got, []string{"in addition", "similarly", "likewise"}) {
		t.Fatalf("got %q", got)
	}
	given := detector.Identify(doc, sites[1].Connective)
	if sites[1].Cue != sites[0].Cue || sites[1].Phrase != sites[0].Phrase || given.Phrase != sites[0].Phrase || sites[2].Cue == sites[0].Cue {
		t.Errorf("got %+v and %+v", sites, given)
	}
}

func TestLearnLexicon(t *testing.T) {
	doc := analyse("But in just because 1 2 3 4 5 6 7 8", strings.Repeat("in ", 40))
	example := analysis.Example{Doc: doc}
	for _, connective := range []data.Span{{{Start: 0, End: 1}}, {{Start: 1, End: 2}}, {{Start: 2, End: 4}}, {{Start: 4, End: 12}}} {
		example.Gold = append(example.Gold, analysis.Gold{Link: analysis.Link{Site: SiteOf(doc, connective)}})
	}
	// "in" is nearly always something else, and the last phrase is too long.
	if got, want := LearnLexicon([]analysis.Example{example}, false, 0.05).phrases, []string{"because", "but", "just because"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
