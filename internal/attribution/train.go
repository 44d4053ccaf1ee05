package attribution

import (
	"maps"
	"slices"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/outline"
	"github.com/hence/hence/lexical"
)

// Example is a parsed document with its attributions.
type Example struct {
	*outline.Doc
	Phrases []Phrase
}

// ExampleOf takes the attributions from a document's RST units, which must pass
// CheckUnits. Each comes with the units beside it that depend on it, as "who
// runs the bank" does on "said the woman". One that is a whole sentence is left out.
func ExampleOf(doc *data.Document, units []data.Unit) Example {
	e := Example{Doc: outline.Of(doc)}
	for i, u := range units {
		if !strings.HasPrefix(u.Relation, "attribution") {
			continue
		}
		sentence := e.Sentence(u.Tokens.Start)
		joins := func(j int) bool {
			return j >= 0 && j < len(units) && sentence.Contains(units[j].Tokens.Start) && dependsOn(units, j, i)
		}
		first, last := i, i
		for joins(first - 1) {
			first--
		}
		for joins(last + 1) {
			last++
		}
		tokens := e.Trim(outline.Between(units[first].Tokens.Start, min(units[last].Tokens.End, sentence.End)))
		for tokens.Len() > 1 && (doc.Tokens[tokens.Start].Tag == "CC" || doc.Tokens[tokens.Start].Tag == "UH") {
			tokens = e.Trim(outline.Between(tokens.Start+1, tokens.End))
		}
		if tokens.Len() > 0 && tokens != e.Trim(sentence) {
			e.Phrases = append(e.Phrases, Phrase{tokens, cueOf(e.Doc, tokens)})
		}
	}
	return e
}

func dependsOn(units []data.Unit, unit, ancestor int) bool {
	for range units {
		if unit = units[unit].Head - 1; unit < 0 || unit == ancestor {
			break
		}
	}
	return unit == ancestor
}

// cueOf returns the word that governs what is said, or else the highest verb, or else the first word.
func cueOf(doc *outline.Doc, tokens data.Range) int {
	for _, test := range []func(int) bool{
		func(i int) bool {
			clause := doc.Child(i, "ccomp")
			return clause != outline.None && !tokens.Contains(clause)
		},
		func(i int) bool { return mayBeCue(doc, i) && !tokens.Contains(doc.Head(i)) },
		func(i int) bool { return mayBeCue(doc, i) },
	} {
		if cue := outline.Find(tokens, test); cue != outline.None {
			return cue
		}
	}
	return tokens.Start
}

// Train returns a model for Load. The same examples give the same bytes.
func Train(examples []Example) []byte {
	cueList := commonCues(examples) + " " + strings.Join(verbs, " ")
	cues := outline.WordsOf(cueList)
	set := linear.NewSet(1)
	for number, e := range examples {
		for _, sentence := range e.Sentences {
			for _, cue := range candidates(e.Doc, sentence.Range, cues) {
				i := slices.IndexFunc(e.Phrases, func(p Phrase) bool { return p.Cue == cue })
				if i < 0 {
					add(set, number, choicesOf(e.Doc, cue, isCue), outline.None)
					continue
				}
				add(set, number, choicesOf(e.Doc, cue, isCue), cue)
				add(set, number, choicesOf(e.Doc, cue, startsAt), e.Phrases[i].Start)
				add(set, number, choicesOf(e.Doc, cue, endsAt), e.Phrases[i].End-1)
			}
		}
	}
	learner := linear.Descent{Epochs: 15, LearningRate: 0.2, Damping: 2, Dropout: 0.2, MinDocuments: 2, MaxFeatures: 8000}
	var w blob.Writer
	w.String(cueList)
	linear.Model[*choice]{Groups: groups, Net: learner.Fit(set)}.Write(&w)
	return w.Bytes()
}

// add adds a question, unless its answer is not among the choices.
func add(set *linear.Set, document int, choices []choice, answer int) {
	right := slices.IndexFunc(choices, func(c choice) bool { return c.at == answer })
	if right < 0 {
		return
	}
	var v linear.Vector
	for i := range choices {
		groups.Extract(&v, &choices[i])
		set.Candidate(&v)
	}
	set.Close(document, right)
}

// commonCues lists the verbs that are a cue in a fair share of their uses.
func commonCues(examples []Example) string {
	const fairShare = 0.1
	asCue, uses := map[string]float64{}, map[string]float64{}
	for _, e := range examples {
		for _, p := range e.Phrases {
			if mayBeCue(e.Doc, p.Cue) {
				asCue[lexical.Lower(e.Tokens[p.Cue].Word)]++
			}
		}
		for i, t := range e.Tokens {
			if mayBeCue(e.Doc, i) {
				uses[lexical.Lower(t.Word)]++
			}
		}
	}
	maps.DeleteFunc(asCue, func(word string, n float64) bool { return n < fairShare*uses[word] })
	return strings.Join(slices.Sorted(maps.Keys(asCue)), " ")
}

// Score is how well a model finds attributions, as F1.
type Score struct{ Exact, Tokens float64 }

// Measure compares what a function finds in each sentence with the examples' attributions.
func Measure(examples []Example, find func(*outline.Doc, data.Range) []Phrase) Score {
	var phrases, rightPhrases, tokens, rightTokens float64
	for _, e := range examples {
		var gold, found data.Span
		for _, p := range e.Phrases {
			gold = append(gold, p.Range)
		}
		for _, sentence := range e.Sentences {
			for _, p := range find(e.Doc, sentence.Range) {
				found = append(found, p.Range)
				if slices.Contains(gold, p.Range) {
					rightPhrases++
				}
			}
		}
		phrases += float64(len(gold) + len(found))
		gold, found = gold.Sorted(), found.Sorted()
		tokens += float64(gold.Len() + found.Len())
		rightTokens += float64(found.Len() - found.Without(gold).Len())
	}
	return Score{2 * rightPhrases / phrases, 2 * rightTokens / tokens}
}
