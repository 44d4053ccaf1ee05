package parser_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/parser"
)

const twoSentences = "We left early because the rain was heavy. However, the shop stayed open."

func parsedGiven(t *testing.T, doc *data.Document) (*parser.Parser, *data.Document) {
	t.Helper()
	model, err := parser.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	p, err := model.NewParser(parser.Options{})
	if err == nil {
		err = p.Parse(doc)
	}
	if err != nil {
		t.Fatal(err)
	}
	return p, doc
}

func TestPlaceholderTreesAreReplaced(t *testing.T) {
	_, want := parsedGiven(t, &data.Document{Text: twoSentences})
	for name, arc := range map[string]func(position int) (int, string){
		"all roots":    func(int) (int, string) { return 0, "root" },
		"no heads":     func(int) (int, string) { return 0, "nsubj" },
		"a bare chain": func(position int) (int, string) { return position, "dep" },
	} {
		doc := &data.Document{Text: want.Text, Tokens: slices.Clone(want.Tokens), Sentences: want.Sentences, Scheme: data.UD}
		for _, s := range doc.Sentences {
			for i := s.Start; i < s.End; i++ {
				doc.Tokens[i].Head, doc.Tokens[i].Label = arc(i - s.Start)
			}
		}
		if _, got := parsedGiven(t, doc); !reflect.DeepEqual(got.Tokens, want.Tokens) {
			t.Errorf("%s: got %v", name, got.Tokens)
		}
	}
}

// withBlanks puts a token of white space after every token.
func withBlanks(doc *data.Document) *data.Document {
	spaced := &data.Document{Text: doc.Text, Scheme: doc.Scheme}
	for _, t := range doc.Tokens {
		t.Head = max(0, 2*t.Head-1)
		spaced.Tokens = append(spaced.Tokens, t, data.Token{Word: " ", Tag: "_SP", Start: t.End, End: t.End})
	}
	for _, s := range doc.Sentences {
		s.Start, s.End = 2*s.Start, 2*s.End
		spaced.Sentences = append(spaced.Sentences, s)
	}
	return spaced
}

func TestBlankTokensChangeOnlyIndices(t *testing.T) {
	_, text := parsedGiven(t, &data.Document{Text: twoSentences})
	text.FromText = false // so that it gets the conventions of given tokens
	p, want := parsedGiven(t, text)
	unsplit := withBlanks(want)
	unsplit.Sentences = nil
	for _, doc := range []*data.Document{withBlanks(want), unsplit} {
		_, got := parsedGiven(t, doc)
		if len(got.Relations) != len(want.Relations) || len(got.Relations) == 0 || got.CheckSentences() != nil {
			t.Fatalf("got %+v", got)
		}
		for i, r := range got.Relations {
			w := want.Relations[i]
			if r.Confidence != w.Confidence || r.Arg1.Text != w.Arg1.Text || r.Arg2.Tokens.Last() != 2*w.Arg2.Tokens.Last() {
				t.Errorf("got %+v, want %+v", r, w)
			}
		}
		if head := got.Tokens[0].Head; got.Tokens[head-1].Word != "left" {
			t.Errorf("the head of the first word is %d", head)
		}
		spans := got.Relations[0].Arg1.Tokens
		if err := p.Classify(got); err != nil || !slices.Equal(got.Relations[0].Arg1.Tokens, spans) {
			t.Errorf("classified %+v, %v", got.Relations[0], err)
		}
	}
	blank := &data.Document{Text: " ", Tokens: []data.Token{{Word: " ", End: 1}}}
	if _, got := parsedGiven(t, blank); len(got.Tokens) != 1 || strings.TrimSpace(got.Text) == got.Text {
		t.Errorf("got %+v", got)
	}
}
