package pipeline

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hence/hence/argid"
	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/internal/testenv"
	"github.com/hence/hence/lexical"
)

// Every document has "but", and the first alone has "whereas".
func TestFoldsDoNotLearnTheirHeldOutConnectives(t *testing.T) {
	var docs []*data.Document
	for i := range 12 {
		connective := "but"
		if i == 0 {
			connective = "whereas"
		}
		doc := testenv.Document("We left , " + connective + " they stayed .")
		doc.ID = strconv.Itoa(i)
		doc.Relations = []data.Relation{{
			Type: data.Explicit, Senses: []data.Sense{"Comparison.Contrast"},
			Connective: data.Part{Tokens: data.SpanOf(3)},
			Arg1:       data.Part{Tokens: data.SpanOf(0, 1)},
			Arg2:       data.Part{Tokens: data.SpanOf(4, 5)},
		}}
		docs = append(docs, doc)
	}
	given := Given{Words: new(lexical.Words)}
	examples, _ := Examples(docs, given.Words, data.CoNLL)
	training, err := NewTraining(Minimalist(1, 0), examples, given)
	if err != nil {
		t.Fatal(err)
	}
	if err := training.Run(func(Stage) {}); err != nil {
		t.Fatal(err)
	}
	if rare, common := len(examples[0].Links), len(examples[1].Links); rare != 0 || common != 1 {
		t.Errorf("held out, the rare connective is found %d times and the common one %d times", rare, common)
	}
	found, err := training.Final().Read(docs[0], 1).Propose(t.Context(), proposal.Likely())
	if err != nil || len(found) != 1 {
		t.Errorf("the final pipeline finds %+v, %v", found, err)
	}
}

func TestNewGroupIsNoDefault(t *testing.T) {
	defer func(own linear.Groups[*analysis.Seam]) { argid.BoundaryGroups = own }(argid.BoundaryGroups)
	uneven := func(v *linear.Vector, s *analysis.Seam) { v.Measure(make([]float32, s.After)...) }
	argid.BoundaryGroups = append(slices.Clone(argid.BoundaryGroups), linear.Group[*analysis.Seam]{Name: "uneven", Extract: uneven})
	if groups := Best(1).Plans[Boundaries].Groups; slices.Contains(groups, "uneven") {
		t.Errorf("the preset has %v", groups)
	}

	// Once it is asked for, its changing number of dense features is an error.
	recipe, err := RecipeFor("best", 1, 0, []string{"+boundaries:uneven"})
	if err != nil {
		t.Fatal(err)
	}
	example := analysis.Example{Doc: analysis.Whole(testenv.Document("a b c"), new(lexical.Words))}
	training := Training{Recipe: recipe, Examples: []analysis.Example{example}}
	if err := training.train(Boundaries); err == nil || !strings.Contains(err.Error(), `"uneven" gives one item 1 dense`) {
		t.Errorf("got %v", err)
	}
}
