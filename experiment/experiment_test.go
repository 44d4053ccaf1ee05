package experiment_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/experiment"
	"github.com/hence/hence/internal/pipeline"
	"github.com/hence/hence/parser"
)

var minimalist = experiment.Options{TrainOptions: parser.TrainOptions{Preset: parser.Minimalist}}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func setup(options experiment.Options) *experiment.Setup {
	return must(experiment.NewSetup(corpus("train", 12), corpus("dev", 4), options))
}

func cellNamed(t *testing.T, report *experiment.Report, name string) experiment.Cell {
	t.Helper()
	i := slices.IndexFunc(report.Cells, func(c experiment.Cell) bool { return c.Name == name })
	if i < 0 {
		t.Fatalf("no cell %q", name)
	}
	return report.Cells[i]
}

func TestWordPairs(t *testing.T) {
	report := must(experiment.WordPairs(setup(minimalist)))
	tokens, cut := cellNamed(t, report, "tokens, lower-cased"), cellNamed(t, report, "tokens, lower-cased, cutoff 5")
	if tokens.Score.Mean != 1 || tokens.Items != 16 || cut.Features == 0 || cut.Features >= tokens.Features {
		t.Errorf("token pairs give %+v, and with a cutoff %+v", tokens, cut)
	}
	majority := cellNamed(t, report, "majority class")
	for _, class := range majority.Classes {
		switch {
		case class.Name == "Expansion.Conjunction" && (class.Predicted != 16 || float64(majority.Score.Mean) != float64(class.Gold)/16):
			t.Errorf("the baseline is %v, with the commonest sense at %+v", majority.Score, class)
		case class.Name != "Expansion.Conjunction" && (class.Precision != 0 || class.F1 != 0):
			t.Errorf("a sense that is never predicted has %+v", class)
		}
	}
	if len(majority.Classes) != 3 {
		t.Errorf("the baseline has the classes %+v", majority.Classes)
	}
}

// Senses that only the evaluation data has can be learned only by a leak.
func TestNothingIsLearnedFromEvaluation(t *testing.T) {
	eval := corpus("dev", 30)
	for _, doc := range eval {
		for i := range doc.Relations {
			r := &doc.Relations[i]
			r.Senses[0] = map[data.Sense]data.Sense{"Contingency.Cause.Reason": "Comparison.Contrast", "Comparison.Contrast": "Contingency.Cause.Reason"}[r.Senses[0]]
		}
	}
	report := must(experiment.Groups(must(experiment.NewSetup(corpus("train", 6), eval, minimalist)), pipeline.ExplicitSenses, nil))
	if cell := report.Cells[0]; cell.Score.Mean != 0 || cell.Items != 120 {
		t.Errorf("swapped senses give %+v", cell)
	}
}

func TestFoldsScoreEachDocumentOnceAndUnseen(t *testing.T) {
	options := minimalist
	options.Folds, options.Parses = 5, corpus("train", 3)
	var scored []string
	for _, split := range setup(options).Splits() {
		for _, doc := range split.Eval {
			if scored = append(scored, doc.ID); slices.ContainsFunc(split.Train, func(d *data.Document) bool { return d.ID == doc.ID }) {
				t.Errorf("%s is on both sides", doc.ID)
			}
		}
	}
	if slices.Sort(scored); len(scored) != 16 || len(slices.Compact(scored)) != 16 {
		t.Errorf("scored %v", scored)
	}
}

func TestGroupsOfEveryStage(t *testing.T) {
	s := setup(experiment.Options{})
	for _, stage := range pipeline.AllStages {
		report := must(experiment.Groups(s, stage, nil))
		whole, groups := report.Cells[0], s.Prepared.Recipe.Plans[stage].Groups
		if len(report.Cells) != 1+2*len(groups) || whole.Score.Mean < 0.9 {
			t.Errorf("%s: %d cells for %d groups, the first with %v", stage, len(report.Cells), len(groups), whole.Score)
		}
		for _, group := range groups {
			if without, only := cellNamed(t, report, "without "+group), cellNamed(t, report, "only "+group); without.Features+only.Features != whole.Features {
				t.Errorf("%s: %d features without %s and %d in it, of %d", stage, without.Features, group, only.Features, whole.Features)
			}
		}
	}
}

func TestGoldRepairsWhatTheModelCannotKnow(t *testing.T) {
	eval := corpus("dev", 4)
	for _, doc := range eval {
		for i := range doc.Relations {
			doc.Relations[i].Senses[0] = "Expansion.Exception"
			doc.Relations[i].Arg1.Tokens[0].Start++
		}
	}
	senses := []experiment.Step{pipeline.ExplicitSenses, pipeline.ImplicitSenses}
	report := must(experiment.Pipeline(must(experiment.NewSetup(corpus("train", 12), eval, minimalist)), []experiment.Configuration{
		{Name: "arguments", Gold: []experiment.Step{pipeline.Arguments}},
		{Name: "trimming", Gold: []experiment.Step{experiment.Postprocessor}},
		{Name: "senses", Gold: senses},
		{Name: "half", Gold: []experiment.Step{pipeline.Arguments, pipeline.ExplicitSenses}},
		{Name: "all", Gold: append(senses, pipeline.Arguments, pipeline.Connectives, pipeline.Sites)},
	}))
	for name, want := range map[string][2]float64{"unchanged": {0, 0}, "arguments": {1, 0}, "trimming": {1, 0}, "senses": {0, 0}, "half": {1, 0.5}, "all": {1, 1}} {
		cell := cellNamed(t, report, name)
		if got := [2]float64{cell.Others["arg1_arg2"].Mean.Rounded(), cell.Score.Mean.Rounded()}; got != want {
			t.Errorf("%s: argument and parser F1 are %v, want %v", name, got, want)
		}
	}
	if d := cellNamed(t, report, "all").Differences[0]; d.Difference != 1 || math.Abs(d.McNemar-math.Pow(2, -31)) > 1e-12 {
		t.Errorf("32 relations gained give %+v", d)
	}
}

func TestReusedStagesAreThoseThatTrainingWouldGive(t *testing.T) {
	docs := corpus("train", 12)
	start := func(features ...string) *pipeline.Training {
		p := must(pipeline.Prepare(docs, pipeline.Options{Recipe: must(pipeline.RecipeFor("best", 0, 0, features))}))
		return must(pipeline.NewTraining(p.Recipe, p.Examples, p.Given))
	}
	base := start()
	if err := base.Run(func(pipeline.Stage) {}); err != nil {
		t.Fatal(err)
	}
	for _, changed := range pipeline.AllStages {
		change := "-" + string(changed) + ":" + base.Plans[changed].Groups[0]
		fresh, reusing := start(change), start(change)
		if err := errors.Join(fresh.Run(func(pipeline.Stage) {}), reusing.RunFrom(base)); err != nil {
			t.Fatal(err)
		}
		for _, stage := range pipeline.AllStages {
			if !bytes.Equal(fresh.Final().Part(stage), reusing.Final().Part(stage)) || fresh.Decisions != reusing.Decisions {
				t.Errorf("after %s, stage %s differs: does Stage.reads know what it depends on?", change, stage)
			}
		}
	}
}

func TestSameBytesOnAnyNumberOfThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var outputs [2][]byte
	for i, threads := range []int{1, 5} {
		runtime.GOMAXPROCS(threads)
		s := setup(experiment.Options{Folds: 2, Seeds: 2})
		reports := []*experiment.Report{must(experiment.Groups(s, pipeline.Sites, nil)), must(experiment.Pipeline(s, nil))}
		if score := reports[0].Cells[0].Score; len(score.Seeds) != 2 || len(score.Folds) != 2 || score.Deviation == nil {
			t.Errorf("two seeds and folds give %+v", score)
		}
		outputs[i] = must(json.Marshal(reports))
	}
	if !bytes.Equal(outputs[0], outputs[1]) {
		t.Error("the reports differ")
	}
}

func TestSignificance(t *testing.T) {
	// The p-values are those of SciPy's chi2_contingency, without correction, and binomtest.
	for _, c := range []struct {
		both, gained, lost, neither int
		chiSquared, mcNemar         float64
	}{
		{30, 15, 5, 50, 0.148915, 0.041389},
		{0, 1, 0, 0, 0.157299, 1},
		{10, 0, 0, 0, 1, 1},
		{0, 4, 4, 2, 1, 1},
	} {
		answers := func(gained, lost bool) []bool {
			return slices.Concat(slices.Repeat([]bool{true}, c.both), slices.Repeat([]bool{gained}, c.gained), slices.Repeat([]bool{lost}, c.lost), make([]bool, c.neither))
		}
		d := experiment.Compare(&experiment.Cell{}, &experiment.Cell{}, [][]bool{answers(true, false)}, [][]bool{answers(false, true)})
		if !(math.Abs(d.ChiSquared-c.chiSquared) < 1e-6 && math.Abs(d.McNemar-c.mcNemar) < 1e-6) {
			t.Errorf("%+v gives %+v", c, d)
		}
	}
}

func TestPlotKeepsNamesAsText(t *testing.T) {
	const name = `<b>"a" & $b$</b>`
	var svg bytes.Buffer
	plot := experiment.PlotOf("title", "F1", "a test", []experiment.Cell{{Name: name + "\x1b"}})
	if err := plot.WriteSVG(&svg); err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for decoder := xml.NewDecoder(&svg); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if characters, ok := must(token, err).(xml.CharData); ok {
			text.Write(characters)
		}
	}
	if !strings.Contains(text.String(), name) {
		t.Errorf("the plot says %q", text.String())
	}
}
