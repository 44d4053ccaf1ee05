package crossarg_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"reflect"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/implicit/crossarg"
	"github.com/hence/hence/internal/pipeline"
	"github.com/hence/hence/internal/sense"
	"github.com/hence/hence/internal/testenv"
	"github.com/hence/hence/lexical"
	"github.com/hence/hence/parser"
)

func Example() {
	model, err := parser.Builtin()
	if err != nil {
		log.Fatal(err)
	}
	doc := &data.Document{Text: "She saved money to buy a house."}
	p, err := model.NewParser(parser.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := p.Analyze(doc); err != nil {
		log.Fatal(err)
	}
	pair := crossarg.PairOf(doc, &data.Relation{
		Arg1: data.Part{Tokens: data.SpanOf(0, 1, 2)},
		Arg2: data.Part{Tokens: data.SpanOf(3, 4, 5, 6)},
	})
	system, _ := crossarg.Numbered(5)
	inference, err := model.Engine(system, nil).Infer(context.Background(), &pair)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s [%s] %s: %s\n", pair.Arg1, inference.Connective, pair.Arg2, inference.Sense)
	// Output: She saved money [in order] to buy a house: Contingency
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func gdtb(tb testing.TB, split string) (docs []*data.Document) {
	tb.Helper()
	dataset := must(conll.Open(testenv.Shared(tb, "data", "gdtb", split)))
	for doc, err := range dataset.Annotated(must(dataset.RelationsPath())) {
		docs = append(docs, must(doc, err))
	}
	return docs
}

func TestBuiltinPriorsAreThoseOfTheTrainingSet(t *testing.T) {
	if !reflect.DeepEqual(crossarg.BuiltinPriors(), crossarg.CountPriors(gdtb(t, "train"))) {
		t.Error("priors.json is out of date: run tools/priors")
	}
}

// A table goes stale, and no longer passes this, when its features or their hashes change.
func TestBuiltinTableBeatsTheMajority(t *testing.T) {
	engine := must(parser.Builtin()).Engine(must(crossarg.Numbered(crossarg.Systems)), nil)
	var judged []crossarg.Judged
	for _, target := range crossarg.Targets(gdtb(t, "dev")) {
		judged = append(judged, crossarg.Judged{Gold: target.Gold, Sense: must(engine.Infer(t.Context(), &target.Pair)).Sense})
	}
	if scores := crossarg.Score(judged, nil); scores.Accuracy < scores.Majority+0.03 {
		t.Errorf("got %+v", scores)
	}
}

func BenchmarkVotes(b *testing.B) {
	examples, _ := pipeline.Examples(gdtb(b, "dev"), new(lexical.Words), data.CoNLL)
	var pairs []*sense.Pair
	for _, e := range examples {
		for _, g := range e.Gold {
			if g.Type == data.Implicit {
				pairs = append(pairs, new(sense.Pair))
				pairs[len(pairs)-1].Reset(e.Doc, g.Link)
			}
		}
	}
	table := must(parser.Builtin()).Index()
	votes := table.Votes(nil, pairs[0])
	b.Run("votes", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; b.Loop(); i++ {
			votes = table.Votes(votes, pairs[i%len(pairs)])
		}
	})
	b.Run("connective", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			table.Connective(votes, "Expansion.Conjunction")
		}
	})
}

// BenchmarkInfer times all the queries of one relation, and its vote, on the index at $HENCE_INDEX.
func BenchmarkInfer(b *testing.B) {
	if os.Getenv("HENCE_INDEX") == "" {
		b.Skip("set HENCE_INDEX to an index file")
	}
	index, targets := must(crossarg.OpenIndex(os.Getenv("HENCE_INDEX"))), crossarg.Targets(gdtb(b, "dev"))
	defer index.Close()
	for n := 1; n <= crossarg.Systems; n++ {
		engine := must(parser.Builtin()).Engine(must(crossarg.Numbered(n)), index)
		b.Run(fmt.Sprint("system", n), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				must(engine.Infer(b.Context(), &targets[i%len(targets)].Pair))
			}
		})
	}
}
