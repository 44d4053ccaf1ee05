package parser_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/testenv"
	"github.com/hence/hence/parser"
	"github.com/hence/hence/scorer"
)

func score(t *testing.T, model *parser.Model, docs []*data.Document) *scorer.Result {
	var gold, system []data.Relation
	for _, doc := range docs {
		gold = append(gold, doc.Relations...)
		system = append(system, parse(t, newParser(t, model, parser.Options{}), doc)...)
	}
	result, err := scorer.Score(gold, system, scorer.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func gdtb(t *testing.T, split string) []*data.Document {
	return readDataset(t, testenv.Shared(t, "data", "gdtb", split))
}

// This also shows that the code still reads the stored parts as training meant them.
func TestBuiltinModelScoresWhatItsManifestSays(t *testing.T) {
	result, want := score(t, builtin(t), gdtb(t, "dev")), builtin(t).Manifest().Dev
	got := parser.DevScores{Connective: result.All.Connective.F1().Rounded(), Arguments: result.All.Arguments.F1().Rounded(), Parser: result.All.Parser.F1().Rounded()}
	if got != *want || result.Calibration.Error >= 0.05 {
		t.Errorf("got %+v with calibration error %v, want %+v", got, result.Calibration.Error, want)
	}
}

func TestMinimalistAccuracy(t *testing.T) {
	model := train(t, gdtb(t, "train"), parser.TrainOptions{Preset: parser.Minimalist, Seed: 1})
	if f1 := score(t, model, gdtb(t, "dev")).All.Parser.F1(); f1 < 0.155 {
		t.Errorf("parser F1 is %v", f1)
	}
}

func TestConventionsComeFromTheData(t *testing.T) {
	trial := func() []*data.Document { return readDataset(t, testenv.Shared(t, "data", "samples", "conll2016")) }
	model := train(t, trial(), parser.TrainOptions{})
	if m := model.Manifest(); m.Scheme != data.Stanford || m.WithinSentences || !m.Tuning.Postprocessor.Gaps {
		t.Errorf("got %+v", m)
	}
	docs := trial()
	if f1 := score(t, model, docs).All.Arguments.F1(); f1 < 0.5 {
		t.Errorf("argument F1 on the training document is %v", f1)
	}
	doc := docs[0]
	leavesOutAttribution := func(r data.Relation) bool {
		before := doc.Words(data.Span{{Start: doc.Sentences[doc.SentenceAt(r.Arg2.Tokens.First())].Start, End: r.Arg2.Tokens.First()}})
		after := doc.Words(data.Span{{Start: r.Arg2.Tokens.Last() + 1, End: doc.Sentences[doc.SentenceAt(r.Arg2.Tokens.Last())].End}})
		return r.Type != data.Explicit && strings.Contains(before+after, " sa")
	}
	if !slices.ContainsFunc(doc.Relations, leavesOutAttribution) {
		t.Error(`no Arg2 leaves out "said" or "says"`)
	}
	if _, err := model.Parse("We left."); err == nil || !strings.Contains(err.Error(), "train --syntax builtin") {
		t.Errorf("plain text gives %v", err)
	}
	if relations, err := train(t, trial(), parser.TrainOptions{Reparse: true}).Parse("Prices fell. But traders stayed calm."); err != nil || len(relations) == 0 {
		t.Errorf("after the remedy, plain text gives %v, %v", relations, err)
	}
}
