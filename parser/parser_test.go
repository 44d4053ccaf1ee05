package parser_test

import (
	"bytes"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/testenv"
	"github.com/hence/hence/parser"
)

func exampleDocs(tb testing.TB) []*data.Document {
	return readDataset(tb, filepath.Join(testenv.Root(), "examples", "dataset"))
}

func parse(tb testing.TB, p *parser.Parser, doc *data.Document) []data.Relation {
	tb.Helper()
	if err := p.Parse(doc); err != nil {
		tb.Fatal(err)
	}
	return doc.Relations
}

func train(tb testing.TB, docs []*data.Document, options parser.TrainOptions) *parser.Model {
	tb.Helper()
	model, err := parser.Train(docs, options)
	if err != nil {
		tb.Fatal(err)
	}
	return model
}

func TestSpansSliceTheText(t *testing.T) {
	words := strings.Fields(`we left It rained because but However, if then and to go . . , ? “ ” " ( ) — don’t é 😀 # * said`)
	pieces := rapid.SliceOfN(rapid.SampledFrom(append(words, "\n", "\r\n\r\n", "\u00a0", "\u200b")), 0, 60)
	parsers := []*parser.Parser{
		newParser(t, builtin(t), parser.Options{MinConfidence: new(0.0), Senses: data.PDTB3}),
		newParser(t, builtin(t), parser.Options{MinConfidence: new(0.0), Conventions: parser.PDTB2}),
		newParser(t, builtin(t), parser.Options{NoPostprocess: true}),
		newParser(t, train(t, exampleDocs(t), parser.TrainOptions{Preset: parser.Minimalist}), parser.Options{}),
	}
	relations := 0
	testenv.Property(t, func(rt *rapid.T) {
		text := strings.Join(pieces.Draw(rt, "words"), " ")
		runes := []rune(text)
		for _, p := range parsers {
			for _, r := range parse(t, p, &data.Document{Text: text}) {
				relations++
				for _, part := range r.Parts() {
					var sliced []string
					for _, chars := range part.Chars {
						sliced = append(sliced, string(runes[chars.Start:chars.End]))
					}
					if sliced != nil && strings.Join(sliced, " ") != part.Text || !slices.IsSorted(slices.Collect(part.Tokens.All())) {
						rt.Fatalf("%+v is %q in the text", part, sliced)
					}
				}
				if r.Arg1.Text == "" || r.Arg2.Text == "" || !r.Arg1.Tokens.Without(r.Arg2.Tokens).Equal(r.Arg1.Tokens) || !(r.Confidence > 0 && r.Confidence <= 1) {
					rt.Fatalf("%+v", r)
				}
			}
		}
	})
	if relations < 100 {
		t.Errorf("only %d relations were checked", relations)
	}
}

func TestTextAsPeopleHaveIt(t *testing.T) {
	const text = "The keeper said \"the lamp won't last\" because the oil was low. We rowed ashore, but the shop had closed for the night.\n\nIf the storm passes, we will try again."
	p := newParser(t, builtin(t), parser.Options{})
	tokensOf := func(text string) (shape []data.Relation) {
		for _, r := range parse(t, p, &data.Document{Text: text}) {
			for _, part := range r.Parts() {
				*part = data.Part{Tokens: part.Tokens}
			}
			shape = append(shape, r)
		}
		return shape
	}
	want := tokensOf(text)
	for name, variant := range map[string]*strings.Replacer{
		"CRLF":         strings.NewReplacer("\n", "\r\n"),
		"wrapped":      strings.NewReplacer("oil was", "oil\nwas", "closed for", "closed\nfor"),
		"curly":        strings.NewReplacer(`"the`, "“the", `last"`, "last”", "'", "’"),
		"non-breaking": strings.NewReplacer("the ", "the\u00a0"),
		"a line each":  strings.NewReplacer("\n\n", "\n"),
	} {
		if got := tokensOf(variant.Replace(text)); len(want) < 3 || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestLongDocumentIsTheSameOnAnyThreads(t *testing.T) {
	text := strings.Repeat(exampleDocs(t)[0].Text+"\n", 200) // several windows
	want := parse(t, newParser(t, builtin(t), parser.Options{Threads: 1, Types: []data.Type{data.Explicit}}), &data.Document{Text: text})
	if len(want) != 200*5 {
		t.Errorf("got %d explicit relations, want five in each copy", len(want))
	}
	shared := newParser(t, builtin(t), parser.Options{Threads: 3, Types: []data.Type{data.Explicit}})
	var users sync.WaitGroup
	for range 2 {
		users.Go(func() {
			doc := &data.Document{Text: text}
			if err := shared.Parse(doc); err != nil || !reflect.DeepEqual(doc.Relations, want) {
				t.Error("the relations differ", err)
			}
		})
	}
	users.Wait()
}

// Arguments that span the document make Classify take it whole, where it would go by windows.
func TestLongDocumentIsClassifiedAlikeInWindowsAndWhole(t *testing.T) {
	p := newParser(t, builtin(t), parser.Options{Threads: 3, Conventions: parser.Learned})
	doc := &data.Document{Text: strings.Repeat(exampleDocs(t)[0].Text+"\n", 200)}
	given := parse(t, p, doc)
	far := data.Relation{ID: len(given) + 1, Arg1: given[0].Arg1, Arg2: given[len(given)-1].Arg2}
	classify := func(relations ...data.Relation) []data.Relation {
		doc.Relations = slices.Clone(relations)
		if err := p.Classify(doc); err != nil {
			t.Fatal(err)
		}
		return doc.Relations
	}
	inWindows, whole := classify(given...), classify(append(given, far)...)
	if len(given) < 200*5 || whole[len(given)].Sense() == "" {
		t.Fatalf("%d relations, and the far one is %+v", len(given), whole[len(given)])
	}
	for i, r := range inWindows {
		if r.Sense() != whole[i].Sense() || !reflect.DeepEqual(r.Arg2, whole[i].Arg2) {
			t.Fatalf("got %+v in a window, and %+v in the whole", r, whole[i])
		}
	}
}

func TestCoarseSensesSumFineOnes(t *testing.T) {
	probabilities := func(senses data.Inventory) []data.SenseProbability {
		p := newParser(t, builtin(t), parser.Options{Senses: senses, Probabilities: true})
		return parse(t, p, &data.Document{Text: "She smiled as the train pulled away."})[0].Probabilities
	}
	sums := map[data.Sense]float64{}
	for _, p := range probabilities(data.PDTB3) {
		sums[p.Sense.Level(1)] += p.Probability
	}
	total := 0.0
	for _, p := range probabilities(data.Level1) {
		if total += p.Probability; math.Abs(p.Probability-sums[p.Sense]) > 1e-5 {
			t.Errorf("%s has %v, but its senses have %v", p.Sense, p.Probability, sums[p.Sense])
		}
	}
	if math.Abs(total-1) > 1e-5 {
		t.Errorf("the probabilities sum to %v", total)
	}
}

func TestClassifyReadsNoGold(t *testing.T) {
	p := newParser(t, builtin(t), parser.Options{})
	given, blind := exampleDocs(t)[0], exampleDocs(t)[0]
	for i := range blind.Relations {
		r := &blind.Relations[i]
		r.Type, r.Senses, r.Connective.Text = data.AltLex, []data.Sense{"Expansion.Exception"}, "except"
	}
	for _, doc := range []*data.Document{given, blind} {
		if err := p.Classify(doc); err != nil {
			t.Fatal(err)
		}
	}
	if r := blind.Relations[3]; !reflect.DeepEqual(given.Relations, blind.Relations) || r.ID != 4 || r.Type != data.Explicit || r.Sense() != "Contingency.Cause.Reason" {
		t.Errorf("got %+v", blind.Relations)
	}
}

func TestForeignAndMissingSyntaxIsReplaced(t *testing.T) {
	p := newParser(t, builtin(t), parser.Options{})
	for name, sentences := range map[string][]string{
		"none":             {"We left because it rained ."},
		"spaCy":            {"We/PRP/2/nsubj left/VBD/0/ROOT because/IN/2/prep it/PRP/3/pobj rained/VBD/2/dep ././2/punct"},
		"other tags":       {"We/PRON/2/nsubj left/VERB/0/root because/SCONJ/2/obj it/PRON/3/obj rained/VERB/2/dep ./PUNCT/2/punct"},
		"one failed parse": {"¶ Take/VB/0/root it/PRP/1/obj", "¶ We/PRP left/VBD because/IN it/PRP rained/VBD ./."},
	} {
		doc := testenv.Document(sentences...)
		tokens := len(doc.Tokens)
		relations := parse(t, p, doc)
		if len(doc.Tokens) != tokens || doc.Tokens[tokens-4].Label != "mark" || relations[len(relations)-1].Arg2.Text != "it rained" {
			t.Errorf("%s: got %+v and %+v", name, doc.Tokens, relations)
		}
	}
}

func TestEndlessSentenceIsRefused(t *testing.T) {
	err := newParser(t, builtin(t), parser.Options{}).Parse(testenv.Document(strings.Repeat("and ", data.MaxSentence+1)))
	if err == nil || !strings.Contains(err.Error(), "sentence 1 has 2001 tokens") {
		t.Errorf("got %v", err)
	}
}

func TestTrainingIsRepeatable(t *testing.T) {
	var archives [2]bytes.Buffer
	for i := range archives {
		if err := train(t, exampleDocs(t), parser.TrainOptions{Seed: 3}).Write(&archives[i]); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(archives[0].Bytes(), archives[1].Bytes()) {
		t.Error("two runs give different models")
	}
}

func TestFinerSensesAreRefused(t *testing.T) {
	_, err := train(t, exampleDocs(t), parser.TrainOptions{Preset: parser.Minimalist}).NewParser(parser.Options{Senses: data.PDTB3})
	if err == nil || !strings.Contains(err.Error(), "learned conll senses") {
		t.Errorf("got %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("We left because it rained. However, she said, it was (if anything) warm.")
	p := newParser(f, builtin(f), parser.Options{MinConfidence: new(0.0)})
	pdtb2 := newParser(f, builtin(f), parser.Options{Conventions: parser.PDTB2})
	f.Fuzz(func(t *testing.T, text string) {
		for _, p := range []*parser.Parser{p, pdtb2} {
			doc := &data.Document{Text: text}
			for _, r := range parse(t, p, doc) {
				if err := doc.CheckTokens(&r); err != nil {
					t.Fatal(err)
				}
			}
		}
	})
}
