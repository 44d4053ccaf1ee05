package scorer_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/testenv"
	"github.com/hence/hence/scorer"
)

var modes = []scorer.Options{{}, {Rules: scorer.Rules2016}, {Match: scorer.Partial}}

// relations are crowded into short documents, so that many overlap. No two
// have the same arguments, which the official links cannot tell apart.
func relations(inventory data.Inventory) *rapid.Generator[[]data.Relation] {
	span := rapid.Custom(func(t *rapid.T) data.Span {
		start := rapid.IntRange(0, 8).Draw(t, "start")
		return data.Span{{Start: start, End: start + rapid.IntRange(2, 6).Draw(t, "length")}}
	})
	one := rapid.Custom(func(t *rapid.T) data.Relation {
		r := data.Relation{
			DocID:  rapid.SampledFrom([]string{"a", "b", "c"}).Draw(t, "document"),
			Type:   rapid.SampledFrom([]data.Type{data.Explicit, data.Implicit}).Draw(t, "type"),
			Senses: rapid.SliceOfN(rapid.SampledFrom(inventory.Senses()), 1, 2).Draw(t, "senses"),
		}
		for _, part := range r.Parts() {
			part.Tokens = span.Draw(t, "span")
		}
		return r
	})
	return rapid.SliceOfDistinct(one, func(r data.Relation) [3]any { return [3]any{r.DocID, r.Arg1.Tokens[0], r.Arg2.Tokens[0]} })
}

func TestGoldAgainstItselfIsPerfect(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		gold := relations(rapid.SampledFrom([]data.Inventory{data.CoNLL, data.PDTB3}).Draw(t, "inventory")).Draw(t, "gold")
		for _, options := range modes {
			result := must(scorer.Score(gold, gold, options))
			for _, figures := range result.Subsets() {
				for i, counts := range figures.Each() {
					if counts.F1() != 1 {
						t.Fatalf("%v: %s is %+v", result.Measure, scorer.FigureNames[i], *counts)
					}
				}
			}
			if result.All.Parser.Gold != len(gold) {
				t.Fatalf("%v: %d of %d relations count", result.Measure, result.All.Parser.Gold, len(gold))
			}
			if slices.ContainsFunc(must(result.Pairs()), func(p scorer.Pair) bool { return len(p.Faults) > 0 }) {
				t.Fatalf("%v: errors are listed", result.Measure)
			}
		}
	})
}

func TestRenamingDocumentsChangesNothing(t *testing.T) {
	rename := func(relations []data.Relation) []data.Relation {
		renamed := slices.Clone(relations)
		for i := range renamed {
			renamed[i].DocID = map[string]string{"a": "z", "b": "a", "c": ""}[renamed[i].DocID]
		}
		slices.SortStableFunc(renamed, func(a, b data.Relation) int { return len(a.DocID) - len(b.DocID) })
		return renamed
	}
	testenv.Property(t, func(t *rapid.T) {
		gold, system := relations(data.CoNLL).Draw(t, "gold"), relations(data.CoNLL).Draw(t, "system")
		for _, options := range modes {
			before, after := must(scorer.Score(gold, system, options)), must(scorer.Score(rename(gold), rename(system), options))
			if !reflect.DeepEqual(before.Scores, after.Scores) {
				t.Fatalf("%v: %+v became %+v", before.Measure, before.Scores, after.Scores)
			}
		}
	})
}

func TestPairsHoldEveryRelationOnce(t *testing.T) {
	testenv.Property(t, func(t *rapid.T) {
		gold, system := relations(data.CoNLL).Draw(t, "gold"), relations(data.CoNLL).Draw(t, "system")
		var total scorer.Counts
		for _, group := range scorer.ByConnective(must(must(scorer.Score(gold, system, scorer.Options{})).Pairs())) {
			total.Gold += group.Parser.Gold
			total.System += group.Parser.System
		}
		if total.Gold != len(gold) || total.System != len(system) {
			t.Fatalf("pairs hold %+v of %d and %d", total, len(gold), len(system))
		}
	})
}

func TestEmptySidesGiveNumbers(t *testing.T) {
	some := []data.Relation{implicit(1, 0, "Comparison.Contrast")}
	for _, options := range append(modes, scorer.Options{Match: scorer.ByID}) {
		for _, sides := range [][2][]data.Relation{{some, nil}, {nil, some}, {nil, nil}} {
			result := must(scorer.Score(sides[0], sides[1], options))
			must(json.Marshal(result)) // JSON has no NaN
			must(json.Marshal(must(scorer.Compare(sides[0], sides[1], nil, options, scorer.Bootstrap{Samples: 10}))))
			if len(sides[0]) > 0 && (result.All.Parser.Precision() != 1 || result.All.Parser.F1() != 0) {
				t.Errorf("%v: empty output gives %+v", result.Measure, result.All.Parser)
			}
		}
	}
}
