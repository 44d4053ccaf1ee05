package scorer_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/scorer"
)

func tokens(start, end int) data.Part { return data.Part{Tokens: data.Span{{Start: start, End: end}}} }

func implicit(id, start int, senses ...data.Sense) data.Relation {
	return data.Relation{DocID: "a", ID: id, Type: data.Implicit, Senses: senses, Arg1: tokens(start, start+4), Arg2: tokens(start+5, start+9)}
}

// withSenses gives one relation for each sense.
func withSenses(senses ...data.Sense) (relations []data.Relation) {
	for i, sense := range senses {
		relations = append(relations, implicit(i, 10*i, sense))
	}
	return relations
}

func scoreAndListen(gold, system []data.Relation, options scorer.Options) (*scorer.Result, string) {
	var warnings strings.Builder
	options.Warn = func(message string) { warnings.WriteString(message + "\n") }
	return must(scorer.Score(gold, system, options)), warnings.String()
}

func ExampleScore() {
	gold := withSenses("Comparison.Contrast", "Contingency.Cause.Reason")
	system := withSenses("Comparison.Contrast")
	result, err := scorer.Score(gold, system, scorer.Options{})
	if err != nil {
		panic(err)
	}
	fmt.Println(result.All.Parser.Precision(), result.All.Parser.Recall(), result.All.Parser.F1())
	// Output: 1.0000 0.5000 0.6667
}

func TestSidesMeetInTheSensesTheyShare(t *testing.T) {
	conll := withSenses("Comparison.Concession", "Contingency.Cause.Result", "Expansion.Restatement")
	pdtb3 := withSenses("Comparison.Concession.Arg2-as-denier", "Contingency.Purpose.Arg2-as-goal", "Expansion.Equivalence", "Hypophora")
	pdtb2 := withSenses("Comparison.Concession.Expectation", "Contingency.Cause.Result", "Expansion.Restatement.Equivalence")
	level2 := withSenses("Comparison.Concession", "Contingency.Purpose", "Expansion.Equivalence")
	level1 := withSenses("Comparison", "Contingency", "Expansion")
	for _, c := range []struct {
		gold, system    []data.Relation
		ask             data.Inventory
		senses, warning string
		right           int
	}{
		{conll, conll, "", "CoNLL", "", 3},
		{pdtb3, pdtb3, "", "PDTB-3", "", 4},
		{pdtb2, pdtb2, "", "PDTB-2", "", 3},
		{pdtb3, conll, "", "CoNLL", "1 such gold relations are left out", 3},
		{conll, pdtb3, "", "CoNLL", "gold has CoNLL senses and the system PDTB-3", 3},
		{pdtb2, conll, "", "CoNLL", "gold has PDTB-2 senses", 3},
		{conll, level2, "", "CoNLL level-2", "the system PDTB-3 level-2", 3},
		{conll, level1, "", "level-1", "the system level-1", 3},
		{level1, conll, data.Level1, "level-1", "", 3},
		{pdtb3, pdtb3, data.Level2, "PDTB-3 level-2", "", 4},
	} {
		result, warnings := scoreAndListen(c.gold, c.system, scorer.Options{Rules: scorer.Rules2016, Senses: c.ask})
		if result.Senses != c.senses || result.All.Parser != (scorer.Counts{Right: c.right, System: c.right, Gold: c.right}) ||
			!strings.Contains(warnings, c.warning) || (warnings == "") != (c.warning == "") {
			t.Errorf("%s against %s: %s senses, %+v, %q", c.system[0].Sense(), c.gold[0].Sense(), result.Senses, result.All.Parser, warnings)
		}
	}
	if _, warnings := scoreAndListen(level1, conll, scorer.Options{}); !strings.Contains(warnings, "--senses level1") {
		t.Errorf("coarse gold gives %q", warnings)
	}
	if _, err := scorer.Score(pdtb3, conll, scorer.Options{Senses: data.PDTB3}); err == nil {
		t.Error("CoNLL output was scored in PDTB-3 senses")
	}
}

func TestQuirksOf2016(t *testing.T) {
	gold := withSenses("Expansion.Conjunction", "Comparison", "Contingency.Cause.Result")
	system := append(withSenses("Expansion.Conjunction", "Comparison.Contrast"), implicit(9, 90, "EntRel"))
	result, warnings := scoreAndListen(gold, system, scorer.Options{Rules: scorer.Rules2016})
	if got := result.All; got.Parser != (scorer.Counts{Right: 2, System: 1, Gold: 2}) || got.Corrected != (scorer.Counts{Right: 1, System: 3, Gold: 3}) {
		t.Errorf("official %+v, corrected %+v", got.Parser, got.Corrected)
	}
	if !strings.Contains(warnings, `"Comparison" (1)`) {
		t.Errorf("warnings: %q", warnings)
	}
}

func TestConnectivesMatchByHead(t *testing.T) {
	gold := implicit(1, 0, "Temporal.Asynchronous.Succession")
	gold.Type, gold.Connective = data.Explicit, tokens(20, 23)
	gold.Connective.Text = "two weeks after"
	for span, want := range map[[2]int]int{{20, 23}: 1, {22, 23}: 1, {20, 22}: 0, {22, 24}: 0} {
		system := gold
		system.Connective = tokens(span[0], span[1])
		if got := must(scorer.Score([]data.Relation{gold}, []data.Relation{system}, scorer.Options{})).All.Connective.Right; got != want {
			t.Errorf("tokens %v: %d right, want %d", span, got, want)
		}
	}
}

func TestCharsIgnoreTokensAndPunctuation(t *testing.T) {
	chars := func(start, end, token int) data.Part {
		return data.Part{Chars: data.Span{{Start: start, End: end}}, Tokens: data.SpanOf(token)}
	}
	doc := &data.Document{ID: "a", Text: "🙂 We left, just because it's late."}
	gold := data.Relation{DocID: "a", Type: data.Explicit, Senses: []data.Sense{"Contingency.Cause.Reason"},
		Arg1: chars(2, 9, 1), Connective: chars(11, 23, 4), Arg2: chars(24, 33, 6)}
	gold.Connective.Text = "just because"
	system := gold
	system.Arg1, system.Connective, system.Arg2 = chars(0, 10, 0), chars(16, 23, 4), chars(24, 34, 5)
	score := func(options scorer.Options) (*scorer.Result, string) {
		return scoreAndListen([]data.Relation{gold}, []data.Relation{system}, options)
	}
	byChars := scorer.Options{Match: scorer.Chars, Documents: []*data.Document{doc}}
	if result, _ := score(byChars); result.All.Arguments.Right != 1 || result.All.Connective.Right != 1 {
		t.Errorf("got %+v", result.All)
	}
	if _, warnings := score(scorer.Options{}); !strings.Contains(warnings, "--match chars") {
		t.Errorf("exact match of another tokenisation warns %q", warnings)
	}
	system.Arg2 = chars(24, 32, 5)
	system.Arg2.Text = "it's late"
	if result, warnings := score(byChars); result.All.Arg2.Right != 0 || !strings.Contains(warnings, "code points") {
		t.Errorf("one letter short gives %+v, %q", result.All.Arg2, warnings)
	}
	system.Arg2 = chars(24, 35, 5)
	if _, err := scorer.Score([]data.Relation{gold}, []data.Relation{system}, byChars); err == nil {
		t.Error("offsets past the text were accepted")
	}
}

func TestSenseOnlyAccuracies(t *testing.T) {
	gold := withSenses("Contingency.Cause.Reason", "Contingency.Condition", "Expansion.Conjunction", "Comparison.Contrast")
	gold[2].Senses = append(gold[2].Senses, "Temporal.Synchrony")
	gold[3].Type = data.Explicit
	system := withSenses("Contingency.Cause.Result", "Comparison.Contrast", "Temporal.Synchrony", "Comparison.Contrast")
	slices.Reverse(system)
	got := must(scorer.Score(gold, system, scorer.Options{Match: scorer.ByID})).SenseOnly
	const want = "{1 1.0000 1.0000} {3 0.3333 0.2000} [{4 level 1 {3 0.6667 0.5556}} " +
		"{11 PDTB-2 level 2 {2 1.0000 1.0000}} {14 CoNLL without EntRel {3 0.3333 0.2000}}]"
	if text := fmt.Sprint(got.Explicit, got.NonExplicit, got.Implicit); text != want {
		t.Errorf("got %s", text)
	}
	system[0].ID, system[1].ID = system[1].ID, system[0].ID
	if _, err := scorer.Score(gold, system, scorer.Options{Match: scorer.ByID}); err == nil {
		t.Error("IDs that are not gold's were accepted")
	}
}

func TestCalibration(t *testing.T) {
	gold := withSenses("EntRel", "EntRel", "EntRel", "EntRel")
	system := withSenses("EntRel", "Comparison.Contrast", "EntRel", "Comparison.Contrast")
	if must(scorer.Score(gold, system, scorer.Options{})).Calibration != nil {
		t.Error("calibration without confidences")
	}
	for i, confidence := range []float64{0.9, 0.9, 1, 0.1} {
		system[i].Confidence = confidence
	}
	for _, options := range modes {
		if got := must(scorer.Score(gold, system, options)).Calibration; got.Error.Rounded() != (2*0.4+0+0.1)/4 || len(got.Bins) != 3 {
			t.Errorf("got %+v", got)
		}
	}
}

func TestPartialMatchAmongDuplicates(t *testing.T) {
	copies := func(n int) []data.Relation { return slices.Repeat(withSenses("EntRel"), n) }
	if got := must(scorer.Score(copies(200), copies(300), scorer.Options{Match: scorer.Partial})).All.Parser; got.Right != 200 {
		t.Errorf("got %+v", got)
	}
	if _, err := scorer.Score(copies(3000), copies(3000), scorer.Options{Match: scorer.Partial}); err == nil {
		t.Error("no limit on overlaps")
	}
}

// With one relation in each document, the difference in recall is a mean of
// ±1 and 0, whose interval and p-value the normal approximation gives.
func TestBootstrapAgreesWithTheNormalApproximation(t *testing.T) {
	const n, onlyA, onlyB = 400, 40, 60
	var gold, a, b []data.Relation
	for i := range n {
		r := implicit(1, 0, "EntRel")
		r.DocID = fmt.Sprint(i)
		gold = append(gold, r)
		if i >= onlyB {
			a = append(a, r)
		}
		if i < n-onlyA {
			b = append(b, r)
		}
	}
	recall := func(a, b []data.Relation) scorer.Difference {
		differences := must(scorer.Compare(gold, a, b, scorer.Options{}, scorer.Bootstrap{Samples: 4000})).Differences
		return differences[slices.IndexFunc(differences, func(d scorer.Difference) bool { return d.Figure == "parser" && d.Metric == "recall" })]
	}
	mean := float64(onlyB-onlyA) / n
	deviation := math.Sqrt((float64(onlyA+onlyB)/n - mean*mean) / n)
	got := recall(a, b)
	if math.Abs(float64(got.Low)-(mean-1.96*deviation)) > 0.005 || math.Abs(float64(got.High)-(mean+1.96*deviation)) > 0.005 ||
		math.Abs(got.P-math.Erfc(mean/deviation/math.Sqrt2)) > 0.015 {
		t.Errorf("got %+v", got.Significance)
	}
	if same := recall(a, a); *same.Significance != (scorer.Significance{P: 1, Holm: 1}) {
		t.Errorf("a system against itself gives %+v", same.Significance)
	}
}

func TestSensesOfSeveralSystems(t *testing.T) {
	var gold []data.Relation
	systems := []scorer.System{{Name: "base"}, {Name: "better"}, {Name: "best"}}
	for i := range 60 {
		r := implicit(1, 0, []data.Sense{"Contingency.Cause.Reason", "Expansion.Conjunction", "Comparison.Contrast"}[i%3])
		r.DocID = fmt.Sprint(i)
		gold = append(gold, r)
		for s, wrong := range []int{20, 15, 0} {
			answer := r
			if i < wrong {
				answer.Senses = []data.Sense{"Contingency.Cause.Result"}
			}
			systems[s].Relations = append(systems[s].Relations, answer)
		}
	}
	options := scorer.Options{Match: scorer.ByID}
	tests := map[string][]scorer.Difference{}
	for _, d := range must(scorer.CompareAll(gold, systems, options, scorer.Bootstrap{Samples: 500})).Differences {
		name := d.Subset + " " + d.Figure + " " + d.Metric
		tests[name] = append(tests[name], d)
	}
	for _, set := range must(scorer.Score(gold, systems[1].Relations, options)).SenseOnly.Implicit {
		name := fmt.Sprintf("implicit %d_way ", set.Ways)
		accuracy, macro := tests[name+"accuracy"][0].B, tests[name+"macro_f1"][0].B
		if accuracy != set.Accuracy.Accuracy || macro.Rounded() != set.MacroF1.Rounded() {
			t.Errorf("%s: compared %v and %v, but scored %+v", name, accuracy, macro, set)
		}
	}
	family := tests["all senses accuracy"]
	if len(family) != 2 || family[1].Holm != 2*family[1].P || family[0].Holm != family[0].P || family[0].P <= family[1].P {
		t.Errorf("got %+v and %+v", family[0].Significance, family[1].Significance)
	}
	if tests["explicit senses accuracy"] != nil {
		t.Error("a figure without relations was tested")
	}
}
