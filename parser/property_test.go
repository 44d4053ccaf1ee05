package parser_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/testenv"
	"github.com/hence/hence/parser"
)

// drawDocument has trees with cycles, sentences of punctuation alone, and
// relations whose parts overlap, repeat and cross sentences.
func drawDocument(t *rapid.T) *data.Document {
	words := strings.Fields("we/PRP said/VBD left/VBD going/VBG to/TO and/CC because/IN if/IN then/RB according/VBG that/IN ,/, ./. (/-LRB- \"/``")
	labels := strings.Fields("obj obj nsubj mark cc advcl conj aux punct")
	var sentences []string
	for range rapid.IntRange(1, 4).Draw(t, "sentences") {
		tokens := make([]string, rapid.IntRange(1, 12).Draw(t, "length"))
		for i := range tokens {
			tokens[i] = fmt.Sprintf("%s/%d/%s", rapid.SampledFrom(words).Draw(t, "word"),
				rapid.IntRange(0, len(tokens)).Draw(t, "head"), rapid.SampledFrom(labels).Draw(t, "label"))
		}
		sentences = append(sentences, strings.Join(tokens, " "))
	}
	doc := testenv.Document(sentences...)
	span := func(least, most int) data.Span {
		return data.SpanOf(rapid.SliceOfN(rapid.IntRange(0, len(doc.Tokens)-1), least, most).Draw(t, "span")...)
	}
	for id := range rapid.IntRange(1, 4).Draw(t, "relations") {
		doc.Relations = append(doc.Relations, data.Relation{
			ID: id, Type: rapid.SampledFrom([]data.Type{data.Explicit, data.Implicit, data.AltLex}).Draw(t, "type"),
			Senses:     []data.Sense{rapid.SampledFrom(data.CoNLL.Senses()).Draw(t, "sense")},
			Connective: data.Part{Tokens: span(0, 2)}, Arg1: data.Part{Tokens: span(1, 4)}, Arg2: data.Part{Tokens: span(1, 4)},
		})
	}
	return doc
}

func checkParses(t *rapid.T, p *parser.Parser, doc *data.Document) {
	if err := p.Parse(doc); err != nil {
		t.Fatal(err)
	}
	for _, r := range doc.Relations {
		if doc.CheckTokens(&r) != nil || len(r.Arg1.Tokens) == 0 || len(r.Arg2.Tokens) == 0 || !(r.Confidence >= 0 && r.Confidence <= 1) {
			t.Fatalf("%+v", r)
		}
	}
}

func TestAnyParsedDocumentIsHandled(t *testing.T) {
	learned := newParser(t, builtin(t), parser.Options{MinConfidence: new(0.0)})
	pdtb2 := newParser(t, builtin(t), parser.Options{MinConfidence: new(0.0), Conventions: parser.PDTB2})
	pdtb3 := newParser(t, builtin(t), parser.Options{MinConfidence: new(0.0), Conventions: parser.PDTB3})
	testenv.Property(t, func(t *rapid.T) {
		doc := drawDocument(t)
		if err := learned.Classify(doc); err != nil {
			t.Fatal(err)
		}
		for _, r := range doc.Relations {
			if _, ok := r.Sense().In(data.CoNLL); !ok {
				t.Fatalf("%+v", r)
			}
		}
		checkParses(t, learned, doc)
		checkParses(t, pdtb2, doc)
		checkParses(t, pdtb3, doc)
		if err := pdtb3.Classify(doc); err != nil {
			t.Fatal(err)
		}
	})
}

func TestAnyAnnotationTrainsAModelOrIsRefused(t *testing.T) {
	trained := 0
	testenv.Property(t, func(rt *rapid.T) {
		docs := make([]*data.Document, rapid.SampledFrom([]int{1, 1, 2, 12}).Draw(rt, "documents"))
		for i := range docs {
			docs[i] = drawDocument(rt)
			docs[i].ID = strconv.Itoa(i)
		}
		model, err := parser.Train(docs, parser.TrainOptions{Preset: rapid.SampledFrom([]parser.Preset{parser.Best, parser.Minimalist}).Draw(rt, "preset")})
		if err != nil && !strings.Contains(err.Error(), "no relation") {
			rt.Fatal(err)
		}
		if err == nil {
			trained++
			checkParses(rt, newParser(t, model, parser.Options{}), drawDocument(rt))
		}
	})
	if trained == 0 {
		t.Error("no model was trained")
	}
}
