package syntax

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conllu"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/testenv"
)

const story = `The Harbour

Dr. Lee, who runs the well-known ferry, said "we can't sail." The wind had risen, so the boats stayed in. Nobody was hurt.
`

func analyzed(m *Model, text string, threads int) *data.Document {
	doc := &data.Document{Text: text}
	m.Analyze(doc, threads)
	return doc
}

func analysis(tokens []data.Token) (s string) {
	for _, t := range tokens {
		s += fmt.Sprintf("%s/%s/%d ", t.Tag, t.Label, t.Head)
	}
	return s
}

func TestSentencesAndParagraphs(t *testing.T) {
	m := builtin(t)
	doc := analyzed(m, story, 1)
	var got []string
	for _, s := range doc.Sentences {
		got = append(got, fmt.Sprint(s.NewParagraph, " ", doc.Words(data.Span{s.Range})))
	}
	want := []string{"true The Harbour", `true Dr. Lee, who runs the well-known ferry, said "we can't sail."`,
		"false The wind had risen, so the boats stayed in.", "false Nobody was hurt."}
	if !slices.Equal(got, want) || doc.Scheme != data.UD {
		t.Errorf("got %q in scheme %q", got, doc.Scheme)
	}
	given := &data.Document{Text: story, Tokens: slices.Clone(doc.Tokens)}
	if m.Analyze(given, 1); !reflect.DeepEqual(given, doc) {
		t.Errorf("from given tokens: %+v", given)
	}
}

func TestTypographyChangesNothing(t *testing.T) {
	m := builtin(t)
	typeset := strings.NewReplacer(`"we`, "“we", `."`, ".”", "'", "’", "Dr. ", "Dr.\u00a0", "had ", "had\r\n", "\n", "\r\n").Replace(story)
	if got, want := analysis(analyzed(m, typeset, 1).Tokens), analysis(analyzed(m, story, 1).Tokens); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestGivenTokensAreKeptAndTheirAnalysisReplaced(t *testing.T) {
	doc := &data.Document{Scheme: data.Stanford}
	for word := range strings.FieldsSeq("Acme Inc. halted its stock-trading program because prices fell .") {
		doc.Tokens = append(doc.Tokens, data.Token{Word: word, Tag: "XX", Label: "nn", Head: 99})
	}
	doc.Sentences = []data.Sentence{{Range: data.Range{End: len(doc.Tokens)}}}
	builtin(t).Analyze(doc, 1)
	checkTrees(t, doc)
	const want = "NN/obj/3 IN/mark/9 NNS/nsubj/9 VBD/advcl/3 ./punct/3 "
	if got := analysis(doc.Tokens[5:]); got != want || doc.Tokens[4].Head != 6 || doc.Tokens[2].Label != "root" {
		t.Errorf("got %s", analysis(doc.Tokens))
	}
}

func TestOddTextsGiveTrees(t *testing.T) {
	m := builtin(t)
	for _, text := range []string{"", " \n", "a", "\xff\x00", "🙂 🙂", strings.Repeat("x", 1<<16), strings.Repeat(". ", 500),
		strings.Repeat("of the ", MaxSentence/2) + "of", strings.Repeat("the cat and ", 1000)} {
		doc := analyzed(m, text, 1)
		checkTrees(t, doc)
		for _, s := range doc.Sentences {
			if s.Len() > MaxSentence {
				t.Errorf("%.20q has a sentence of %d tokens", text, s.Len())
			}
		}
	}
}

func TestALongGivenSentenceIsOneTree(t *testing.T) {
	m := builtin(t)
	doc := analyzed(m, strings.Repeat(story, 100), 1)
	doc.Sentences = []data.Sentence{{Range: data.Range{End: len(doc.Tokens)}}}
	m.Analyze(doc, 2)
	if checkTrees(t, doc); len(doc.Sentences) != 1 {
		t.Errorf("%d sentences", len(doc.Sentences))
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	m, text := builtin(t), strings.Repeat(story, 120)
	want := analyzed(builtin(t), text, 1)
	var group sync.WaitGroup
	for threads := range 4 {
		group.Go(func() {
			if !reflect.DeepEqual(analyzed(m, text, threads), want) {
				t.Errorf("%d threads give another result", threads)
			}
		})
	}
	group.Wait()
}

func TestBuiltInModelMeetsItsTargets(t *testing.T) {
	m, dev := builtin(t), testenv.Shared(t, "data", "gdtb", "dev")
	paths, _ := filepath.Glob(filepath.Join(dev, "conllu", "*"))
	var scores Scores
	for _, path := range paths {
		for gold, err := range conllu.ReadFile(path) {
			if err != nil {
				t.Fatal(err)
			}
			text, err := files.ReadText(filepath.Join(dev, "raw", gold.ID))
			if err != nil {
				t.Fatal(err)
			}
			scores.Add(gold, analyzed(m, text, 1))
		}
	}
	if size := len(m.Bytes()); scores.Sentences.F1() < 92 || scores.XPOS.F1() < 96 || scores.LAS.F1() < 83 || size > 10e6 {
		t.Errorf("sentences %.2f, XPOS %.2f, LAS %.2f in %d bytes", scores.Sentences.F1(), scores.XPOS.F1(), scores.LAS.F1(), size)
	}
}

func TestScores(t *testing.T) {
	gold := treebank("We/PRP/2/nsubj:pass left/VBD/0/root it/PRP/2/obj", "Go/VB/0/root on/RP/1/compound")[0]
	system := treebank("We/NN/2/nsubj left/VBD/0/root it/PRP/2/obl", "Go/VB/2/dep", "on/RP/0/root")[0]
	system.Tokens[3].Head, system.Tokens[3].End = 0, system.Tokens[3].End-1
	var got Scores
	got.Add(gold, system)
	want := Scores{Tokens: Count{5, 5, 4}, Sentences: Count{2, 3, 1}, XPOS: Count{5, 5, 3}, UAS: Count{5, 5, 3}, LAS: Count{5, 5, 2}}
	if got != want || got.Sentences.F1() != 40 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAnalyzeGivesUpWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	doc := &data.Document{Text: story}
	if err := builtin(t).AnalyzeContext(ctx, doc, 1); !errors.Is(err, context.Canceled) || doc.Tokens != nil || doc.Sentences != nil {
		t.Errorf("got %d tokens and %v", len(doc.Tokens), err)
	}
}
