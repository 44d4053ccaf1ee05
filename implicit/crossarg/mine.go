package crossarg

import (
	"strings"

	"github.com/hence/hence/data"
)

const (
	// MaxTokens is the longest argument that an example may have.
	MaxTokens = 127
	// mostBetween is how many other words may part adjacent arguments: "and", "he said".
	mostBetween = 2
)

// Mine returns the explicit relations of a parsed document whose arguments are
// adjacent, with their verdicts.
func Mine(doc *data.Document, reparse Reparse) []Example {
	examples := adjacent(doc)
	judge(examples, reparse)
	return examples
}

func adjacent(doc *data.Document) (examples []Example) {
	for i := range doc.Relations {
		if r := &doc.Relations[i]; eligible(doc, r) {
			examples = append(examples, Example{
				Pair: PairOf(doc, r), Connective: ConnectiveOf(doc, r),
				Confidence: float32(r.Confidence), Inverted: r.Arg2.Tokens.First() < r.Arg1.Tokens.First(),
			})
		}
	}
	return examples
}

// ConnectiveOf returns the head of an explicit relation's connective, and its first sense.
func ConnectiveOf(doc *data.Document, r *data.Relation) Cue {
	return Cue{data.HeadOf(strings.ToLower(doc.Words(r.Connective.Tokens))).Text, r.Sense()}
}

func eligible(doc *data.Document, r *data.Relation) bool {
	before, after := r.Arg1.Tokens, r.Arg2.Tokens
	fits := min(before.Len(), after.Len()) > 0 && max(before.Len(), after.Len()) <= MaxTokens
	if r.Type != data.Explicit || len(r.Connective.Tokens) == 0 || !fits {
		return false
	}
	if after.First() < before.First() {
		before, after = after, before
	}
	between := 0
	for i := before.Last() + 1; i < after.First() && between <= mostBetween; i++ {
		if isWord(doc.Tokens[i].Word) && !r.Connective.Tokens.Contains(i) {
			between++
		}
	}
	return between <= mostBetween && doc.SentenceAt(after.First())-doc.SentenceAt(before.Last()) <= 1
}
