package analysis

import (
	"testing"

	"github.com/hence/hence/internal/testenv"
	"github.com/hence/hence/lexical"
)

func TestTree(t *testing.T) {
	doc := Whole(testenv.Document("Hi/UH/0/root",
		"We/PRP/2/nsubj left/VBD/0/root ,/,/8/punct because/IN/8/mark it/PRP/8/nsubj was/VBD/8/cop not/RB/8/advmod dry/JJ/2/advcl ././2/punct"), new(lexical.Words))
	dry := doc.At(8)
	if dry.Left != 4 || dry.Right != 8 || dry.Subject != 5 || dry.Marker != WordKey("Because") || dry.Has(Clause|Past|Negated) != Key(Clause|Past|Negated) {
		t.Errorf("got %+v", dry)
	}
	if phrase, clause := doc.Opened(4); phrase != 8 || clause != 8 {
		t.Errorf(`"because" opens %d and %d`, phrase, clause)
	}
	if s := doc.Sentences[1]; s.Root != 2 || s.Words.End != 9 || s.Ending != WordKey(".") || s.Place != 1 {
		t.Errorf("got %+v", s)
	}
	if _, steps := doc.Path(4, 1); steps != 2<<4|1 {
		t.Errorf(`from "because" to "We" is %#x, want two up and one down`, steps)
	}
}

func TestCycleIsCut(t *testing.T) {
	doc := Whole(testenv.Document("a/NN/2/dep b/NN/3/dep c/NN/1/dep d/NN/99/dep"), new(lexical.Words))
	for i, want := range []int32{0, 2, 1, 0} {
		if got := doc.Tokens[i].Depth; got != want {
			t.Errorf("token %d has depth %d, want %d", i, got, want)
		}
	}
}
