// Package explicit finds the connectives of a document and gives them senses.
package explicit

import (
	"maps"
	"slices"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/lexical"
)

// MaxWords is the most words in a connective.
const MaxWords = 7

const (
	// gapMark stands between the pieces of a paired connective: "if … then".
	gapMark = " … "

	farthestPiece = 60 // tokens between two pieces
)

// wordList is what a model stores of a lexicon.
type wordList struct {
	phrases          []string
	modifiable       []string // the phrases that may take a modifier, as "after" takes "two weeks"
	unseen, standIns []string // further phrases, and which of phrases each is taken for
}

// Lexicon lists the phrases that may be connectives.
type Lexicon struct {
	wordList
	byFirst    map[analysis.Key][]entry
	firstWords analysis.WordSet
}

type entry struct {
	pieces      [][]analysis.Key
	cue, phrase analysis.Key
	modifiable  bool
}

func newLexicon(list wordList) *Lexicon {
	l := &Lexicon{wordList: list, byFirst: map[analysis.Key][]entry{}}
	takenFor := slices.Concat(list.phrases, list.standIns)
	for i, phrase := range slices.Concat(list.phrases, list.unseen) {
		e := entry{piecesOf(phrase), cueOf(takenFor[i]), keyOf(takenFor[i]), slices.Contains(list.modifiable, phrase)}
		first := e.pieces[0][0]
		l.byFirst[first] = append(l.byFirst[first], e)
		l.firstWords.Add(first)
	}
	return l
}

func piecesOf(phrase string) (pieces [][]analysis.Key) {
	for piece := range strings.SplitSeq(phrase, gapMark) {
		var keys []analysis.Key
		for word := range strings.SplitSeq(piece, " ") {
			keys = append(keys, analysis.WordKey(word))
		}
		pieces = append(pieces, keys)
	}
	return pieces
}

func keyOf(phrase string) (key analysis.Key) {
	for _, word := range slices.Concat(piecesOf(phrase)...) {
		key = linear.Mix(key, word)
	}
	return key
}

// unmodified strips modifiers. "Even" stays, because it changes the sense.
func unmodified(phrase string) string {
	head := data.HeadOf(phrase)
	if !strings.HasPrefix(phrase, "even ") && strings.HasSuffix(phrase, " "+head.Text) {
		return head.Text
	}
	return phrase
}

func cueOf(phrase string) analysis.Key { return linear.Name(unmodified(phrase)) }

// PhraseOf spells a connective as the lexicon does.
func PhraseOf(doc *analysis.Doc, connective data.Span) string {
	pieces := make([]string, len(connective))
	for i, r := range connective {
		var words []string
		for j := r.Start; j < r.End; j++ {
			words = append(words, lexical.Lower(doc.Written(j)))
		}
		pieces[i] = strings.Join(words, " ")
	}
	return strings.Join(pieces, gapMark)
}

// SiteOf returns the site of a connective that is given, not found.
func SiteOf(doc *analysis.Doc, connective data.Span) analysis.Site {
	return siteOf(connective, PhraseOf(doc, connective))
}

func siteOf(connective data.Span, phrase string) analysis.Site {
	return analysis.Site{At: connective.First(), Connective: connective, Cue: cueOf(phrase), Phrase: keyOf(phrase),
		Probability: 1}
}

// matches appends every place in a sentence where a phrase stands. They may overlap.
func (l *Lexicon) matches(sites []analysis.Site, doc *analysis.Doc, sentence data.Range) []analysis.Site {
	for i := sentence.Start; i < sentence.End; i++ {
		word := doc.Tokens[i].Word
		if !l.firstWords.Contains(word) {
			continue
		}
		for _, e := range l.byFirst[word] {
			span := e.match(doc, i, sentence.End)
			if span == nil {
				continue
			}
			sites = append(sites, analysis.Site{At: i, Connective: span, Cue: e.cue, Phrase: e.phrase, Probability: 1})
			if !e.modifiable {
				continue
			}
			modified := doc.Source.WithModifier(span.Shifted(doc.Offset)).Shifted(-doc.Offset)
			if modified.First() < i && !slices.Contains(l.phrases, PhraseOf(doc, modified)) {
				sites = append(sites, SiteOf(doc, modified))
			}
		}
	}
	return sites
}

// match returns the entry's span if it begins at a token, with each later piece as early as it can be.
func (e *entry) match(doc *analysis.Doc, at, end int) data.Span {
	stands := func(piece []analysis.Key, at int) bool {
		return at+len(piece) <= end && slices.EqualFunc(piece, doc.Tokens[at:at+len(piece)],
			func(word analysis.Key, t analysis.Token) bool { return t.Word == word })
	}
	if !stands(e.pieces[0], at) {
		return nil
	}
	span := data.Span{{Start: at, End: at + len(e.pieces[0])}}
	for _, piece := range e.pieces[1:] {
		next := span.Last() + 2
		for limit := min(end, next+farthestPiece); !stands(piece, next); next++ {
			if next >= limit {
				return nil
			}
		}
		span = append(span, data.Range{Start: next, End: next + len(piece)})
	}
	return span
}

// LearnLexicon collects the connectives of the examples. It leaves out a phrase
// that is one in less than leastShare of the places where it stands.
func LearnLexicon(examples []analysis.Example, altLex bool, leastShare float64) *Lexicon {
	return newLexicon(learnWordList(examples, altLex, leastShare, 1))
}

// with returns a lexicon that has some more phrases.
func (l *Lexicon) with(phrases []string) *Lexicon {
	list := l.wordList
	list.phrases = slices.Compact(slices.Sorted(slices.Values(slices.Concat(list.phrases, phrases))))
	return newLexicon(list)
}

func learnWordList(examples []analysis.Example, altLex bool, leastShare float64, leastUses int) wordList {
	uses, modified := map[string]int{}, map[string]int{}
	for _, e := range examples {
		for _, g := range e.Gold {
			if !g.Signalled() || g.Kind == proposal.AtAltLex && !altLex || g.Connective.Len() > MaxWords {
				continue
			}
			phrase := PhraseOf(e.Doc, g.Connective)
			uses[phrase]++
			if bare := unmodified(phrase); bare != phrase {
				uses[bare]++
				modified[bare]++
			}
		}
	}
	maps.DeleteFunc(uses, func(_ string, n int) bool { return n < leastUses })
	all := newLexicon(wordList{phrases: slices.Sorted(maps.Keys(uses))})
	places := map[string]int{}
	for _, e := range examples {
		for _, s := range e.Sentences {
			for _, site := range all.matches(nil, e.Doc, s.Range) {
				places[PhraseOf(e.Doc, site.Connective)]++
			}
		}
	}
	const often, oftenModified = 20, 3
	kept := slices.DeleteFunc(all.phrases, func(phrase string) bool {
		share := float64(uses[phrase]) / float64(places[phrase])
		return share < leastShare && (uses[phrase] < often || share < leastShare/4)
	})
	maps.DeleteFunc(modified, func(_ string, n int) bool { return n < oftenModified })
	return wordList{phrases: kept, modifiable: slices.Sorted(maps.Keys(modified))}
}
