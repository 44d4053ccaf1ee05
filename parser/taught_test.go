package parser_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/testenv"
	"github.com/hence/hence/parser"
)

const taughtSentence = "We left , whereupon they stayed ."

// modelLabelled returns documents with a connective that the example dataset lacks. Their
// probabilities go against their sense, which shows which of the two a model has learned.
func modelLabelled(n int) (docs []*data.Document) {
	for i := range n {
		doc := testenv.Document(taughtSentence)
		doc.ID = "labelled" + strconv.Itoa(i)
		doc.Relations = []data.Relation{{
			Type: data.Explicit, Senses: []data.Sense{"Expansion.Conjunction"},
			Probabilities: []data.SenseProbability{{Sense: "Contingency.Cause.Reason", Probability: 1}},
			Connective:    data.Part{Tokens: data.SpanOf(3)},
			Arg1:          data.Part{Tokens: data.SpanOf(0, 1)},
			Arg2:          data.Part{Tokens: data.SpanOf(4, 5)},
		}}
		docs = append(docs, doc)
	}
	return docs
}

func TestModelLabelledDocumentsTeachAConnective(t *testing.T) {
	explicitSenses := func(documents int) (senses []data.Sense) {
		model := train(t, exampleDocs(t), parser.TrainOptions{ModelLabelled: modelLabelled(documents)})
		if m := model.Manifest(); m.ModelLabelledRelations != documents || m.Relations != 21 || m.Documents != 3 {
			t.Errorf("the manifest has %d and %d relations in %d documents", m.ModelLabelledRelations, m.Relations, m.Documents)
		}
		p := newParser(t, model, parser.Options{Types: []data.Type{data.Explicit}})
		for _, r := range parse(t, p, testenv.Document(taughtSentence)) {
			senses = append(senses, r.Sense())
		}
		return senses
	}
	if got := explicitSenses(40); !slices.Equal(got, []data.Sense{"Contingency.Cause.Reason"}) {
		t.Errorf("after many uses, got %v", got)
	}
	if got := explicitSenses(2); len(got) > 0 {
		t.Errorf("after two uses, got %v", got)
	}
}

func TestAnnotatedSenseOutweighsItsProbabilities(t *testing.T) {
	model := train(t, append(exampleDocs(t), modelLabelled(8)...), parser.TrainOptions{})
	got := parse(t, newParser(t, model, parser.Options{Types: []data.Type{data.Explicit}}), testenv.Document(taughtSentence))
	if len(got) != 1 || got[0].Sense() != "Expansion.Conjunction" {
		t.Errorf("got %+v", got)
	}
}

func TestModelLabelledDocumentsAreRefused(t *testing.T) {
	for want, options := range map[string]parser.TrainOptions{
		"appears twice":   {ModelLabelled: exampleDocs(t)},
		"the best preset": {ModelLabelled: modelLabelled(1), Preset: parser.Minimalist},
		"cutoff":          {ModelLabelled: modelLabelled(1), Cutoff: 1},
	} {
		if _, err := parser.Train(exampleDocs(t), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
