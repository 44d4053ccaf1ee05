package attribution_test

import (
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/attribution"
	"github.com/hence/hence/internal/outline"
	"github.com/hence/hence/internal/testenv"
)

func TestAModelLearnsFromUnits(t *testing.T) {
	doc := testenv.Document(
		"Prices/NNS/2/nsubj fell/VBD/5/ccomp ,/,/2/punct she/PRP/5/nsubj said/VBD/0/root ././5/punct",
		"She/PRP/2/nsubj said/VBD/0/root goodbye/NN/2/obj")
	units := []data.Unit{
		{Tokens: outline.Between(0, 3)},
		{Tokens: outline.Between(3, 6), Relation: "attribution-positive", Head: 1},
		{Tokens: outline.Between(6, 9), Relation: "joint-sequence", Head: 1},
	}
	e := attribution.ExampleOf(doc, units)
	if want := (attribution.Phrase{Range: outline.Between(3, 5), Cue: 4}); len(e.Phrases) != 1 || e.Phrases[0] != want {
		t.Fatalf("got %+v, want %+v", e.Phrases, want)
	}
	examples := []attribution.Example{e, e, e}
	model, err := attribution.Load(attribution.Train(examples))
	if err != nil {
		t.Fatal(err)
	}
	if score := attribution.Measure(examples, model.Find); score.Exact != 1 {
		t.Errorf("got %+v", score)
	}
}
