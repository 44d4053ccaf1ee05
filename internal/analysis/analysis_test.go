package analysis

import (
	"slices"
	"testing"

	"github.com/hence/hence/data"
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

func TestStyleIsTheSameInAWindowAndInTheWhole(t *testing.T) {
	talk, figures := slices.Repeat([]string{"Do you ?"}, 400), slices.Repeat([]string{"It fell/VBD 5/CD % ."}, 400)
	source := testenv.Document(slices.Concat(talk, figures)...)
	whole := Whole(source, new(lexical.Words))
	window := Windows(source)[1]
	var part Doc
	part.Reset(source, data.Range{Start: window.Start - 14, End: window.End}, new(lexical.Words))
	first := source.Sentences[window.Start].Start
	if got, want := *part.StyleAt(first - part.Offset), *whole.StyleAt(first); got != want || want == *whole.StyleAt(0) {
		t.Errorf("got %v in the window and %v in the whole, which starts with %v", got, want, *whole.StyleAt(0))
	}
}
