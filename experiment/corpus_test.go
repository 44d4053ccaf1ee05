package experiment_test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/hence/hence/data"
)

// corpus makes documents in which the verb of a sentence settles its implicit
// sense, and the connective settles the explicit one.
func corpus(name string, documents int) []*data.Document {
	verbs := []struct {
		word  string
		sense data.Sense
	}{{"added", "Expansion.Conjunction"}, {"added", "Expansion.Conjunction"}, {"caused", "Contingency.Cause.Result"}, {"repeated", "Expansion.Restatement"}}
	connectives := []struct {
		word  string
		sense data.Sense
	}{{"because", "Contingency.Cause.Reason"}, {"but", "Comparison.Contrast"}}
	nouns := strings.Fields("rain wind bread music water paper")
	random := rand.New(rand.NewPCG(uint64(len(name)), 1))
	docs := make([]*data.Document, documents)
	for i := range docs {
		doc := &data.Document{ID: fmt.Sprint(name, i)}
		add := func(words ...string) data.Part {
			start := len(doc.Tokens)
			for _, word := range words {
				doc.Tokens = append(doc.Tokens, data.Token{Word: word, Start: len(doc.Text), End: len(doc.Text) + len(word)})
				doc.Text += word + " "
			}
			return data.Part{Tokens: data.Span{{Start: start, End: len(doc.Tokens)}}}
		}
		noun := func() string { return nouns[random.IntN(len(nouns))] }
		endSentence := func(first data.Part, newParagraph bool) {
			add(".")
			doc.Sentences = append(doc.Sentences, data.Sentence{Range: data.Range{Start: first.Tokens.First(), End: len(doc.Tokens)}, NewParagraph: newParagraph})
		}
		for range 4 {
			verb, connective := verbs[random.IntN(len(verbs))], connectives[random.IntN(len(connectives))]
			implicit := data.Relation{Type: data.Implicit, Senses: []data.Sense{verb.sense}, Arg1: add("We", "saw", noun())}
			endSentence(implicit.Arg1, true)
			implicit.Arg2 = add("They", verb.word, noun())
			endSentence(implicit.Arg2, false)
			explicit := data.Relation{Type: data.Explicit, Senses: []data.Sense{connective.sense}, Arg1: add("I", "like", noun())}
			add(",")
			explicit.Connective, explicit.Arg2 = add(connective.word), add("you", "have", noun())
			endSentence(explicit.Arg1, true)
			doc.Relations = append(doc.Relations, implicit, explicit)
		}
		doc.Locate()
		docs[i] = doc
	}
	return docs
}
