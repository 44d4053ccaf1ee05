package signal

import (
	"math"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/outline"
	"github.com/hence/hence/internal/testenv"
)

func (t *trie) walk(visit func(*Entry)) {
	for _, entry := range t.entries {
		visit(entry)
	}
	for _, next := range t.next {
		next.walk(visit)
	}
	if t.afterGap != nil {
		t.afterGap.walk(visit)
	}
}

func TestEveryEntryHasKnownSensesThatAddUp(t *testing.T) {
	lexicon().walk(func(e *Entry) {
		var sum float32
		for _, s := range e.Senses {
			if _, ok := s.Sense.In(data.PDTB3); !ok {
				t.Errorf("%+v has an unknown sense", e)
			}
			sum += s.Share
		}
		if e.Use != None && math.Abs(float64(sum-1)) > 1e-3 {
			t.Errorf("the shares of %+v add up to %v", e, sum)
		}
	})
}

func TestTheLongestPhraseComesFirst(t *testing.T) {
	for text, want := range map[string]string{
		"In the event that it fails":        "In the event that",
		"as soon as we can":                 "as soon as",
		"not only ran but also swam":        "not only … but also",
		"Not only we ran but we also swam":  "Not only … but … also",
		"This may be partly because we ran": "This may be partly because",
	} {
		doc := outline.Of(testenv.Document(text))
		matches := At(doc, 0)
		if len(matches) == 0 {
			t.Fatalf("%s: no match", text)
		}
		if got := testenv.Show(doc.Document, matches[0].Tokens); !strings.EqualFold(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
