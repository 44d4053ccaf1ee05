package scorer_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/internal/testenv"
	"github.com/hence/hence/scorer"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func shared(tb testing.TB, path string) []data.Relation {
	return must(conll.ReadRelations(testenv.Shared(tb, path)))
}

func TestOfficialFigures(t *testing.T) {
	gold := map[string][]data.Relation{
		"dev": shared(t, "data/gdtb/dev/relations.json"),
		"wsj": shared(t, "data/samples/conll2016/relations.json"),
	}
	for _, name := range []string{"dev-rules", "dev-learned", "dev-perturbed", "wsj-sample", "wsj-perturbed"} {
		system := shared(t, "scorer-cases/"+name+".output.json")
		for mode, options := range map[string]scorer.Options{"2015": {}, "2016": {Rules: scorer.Rules2016}, "partial": {Match: scorer.Partial}} {
			t.Run(name+"."+mode, func(t *testing.T) {
				got := must(json.Marshal(must(scorer.Score(gold[name[:3]], system, options))))
				want := must(os.ReadFile(testenv.Shared(t, "scorer-cases", name+"."+mode+".json")))
				compareJSON(t, mode, got, want)
			})
		}
	}
}

// compareJSON checks that got has every figure of want, and no other senses.
func compareJSON(t *testing.T, path string, got, want json.RawMessage) {
	var gotFields, wantFields map[string]json.RawMessage
	if json.Unmarshal(want, &wantFields) == nil {
		if err := json.Unmarshal(got, &gotFields); err != nil || strings.HasSuffix(path, "senses") && len(gotFields) != len(wantFields) {
			t.Fatalf("%s is %s, want %s", path, got, want)
		}
		for key := range wantFields {
			compareJSON(t, path+"/"+key, gotFields[key], wantFields[key])
		}
		return
	}
	tolerance := 0.0
	if strings.HasPrefix(path, "partial") && strings.Contains(path, "/parser/") {
		tolerance = 0.005 // equally good alignments differ
	}
	var a, b float64
	if json.Unmarshal(got, &a) != nil || json.Unmarshal(want, &b) != nil || math.Abs(a-b) > tolerance {
		t.Errorf("%s is %s, want %s", path, got, want)
	}
}

func TestOfficialPrototext(t *testing.T) {
	system := shared(t, "scorer-cases/wsj-sample.output.json")
	for rules, gold := range map[scorer.Rules]string{scorer.Rules2015: "conll2015/pdtb-data.json", scorer.Rules2016: "conll2016/relations.json"} {
		got := must(scorer.Prototext(shared(t, "data/samples/"+gold), system, scorer.Options{Rules: rules}))
		if want := must(os.ReadFile(testenv.Shared(t, "scorer-cases", "wsj-sample."+string(rules)+".prototext"))); got != string(want) {
			t.Errorf("%s: got\n%s", rules, got)
		}
	}
}

func BenchmarkScore(b *testing.B) {
	repeat := func(relations []data.Relation, times int) (repeated []data.Relation) {
		for i := range times {
			for _, r := range relations {
				r.DocID += fmt.Sprint(i)
				repeated = append(repeated, r)
			}
		}
		return repeated
	}
	gold, system := shared(b, "data/gdtb/dev/relations.json"), shared(b, "scorer-cases/dev-learned.output.json")
	for _, match := range []scorer.Match{scorer.Exact, scorer.Partial} {
		for _, times := range []int{1, 100} {
			b.Run(fmt.Sprintf("%s/%d", match, times), func(b *testing.B) {
				gold, system := repeat(gold, times), repeat(system, times)
				for b.Loop() {
					must(scorer.Score(gold, system, scorer.Options{Match: match}))
				}
			})
		}
	}
}
