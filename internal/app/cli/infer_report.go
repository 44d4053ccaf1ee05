package cli

import (
	"cmp"
	"fmt"

	"github.com/hence/hence/data"
	"github.com/hence/hence/implicit/crossarg"
	"github.com/hence/hence/internal/table"
)

// inferenceReport is the output of infer. It has scores if the relations have gold senses.
type inferenceReport struct {
	*crossarg.Scores
	Across     *crossarg.Scores `json:"across_sentences,omitempty"`
	Within     *crossarg.Scores `json:"within_sentences,omitempty"`
	Inferences []inferred       `json:"inferences"`
}

type inferred struct {
	DocID      string       `json:"doc"`
	ID         int          `json:"id"`
	Connective string       `json:"connective"`
	Sense      data.Sense   `json:"sense"`
	Gold       []data.Sense `json:"gold,omitempty"`
	Pairs      []votingPair `json:"pairs,omitempty"`

	across bool
	own    votingPair
}

type votingPair struct {
	Arg1       string  `json:"arg1"`
	Connective string  `json:"connective"`
	Arg2       string  `json:"arg2"`
	Vote       string  `json:"vote"`
	Similarity float64 `json:"similarity"`
}

func newInferred(t *crossarg.Target, inference *crossarg.Inference, pairs int) inferred {
	result := inferred{
		DocID: t.DocID, ID: t.ID, Connective: inference.Connective, Sense: inference.Sense, Gold: t.Gold,
		across: t.Across, own: votingPair{Arg1: t.Arg1.String(), Arg2: t.Arg2.String()},
	}
	for _, v := range inference.Voters[:min(pairs, len(inference.Voters))] {
		pair := v.Pair()
		result.Pairs = append(result.Pairs, votingPair{pair.Arg1.String(), v.Connective.Text, pair.Arg2.String(), v.Vote.Text, v.Similarity})
	}
	return result
}

func inPerCent(share float64) string { return fmt.Sprintf("%.2f", 100*share) }

func (r *inferenceReport) tables(withPairs bool) []table.Table {
	list := table.Table{Header: []string{"Document", "Relation", "Connective", "Sense"}}
	if withPairs {
		list.Header = append(list.Header, "Similarity", "Text")
	}
	for _, result := range r.Inferences {
		row := []string{result.DocID, fmt.Sprint(result.ID), cmp.Or(result.Connective, "(no votes)"), string(result.Sense)}
		if withPairs {
			row = append(row, "", result.own.Arg1+" [?] "+result.own.Arg2)
		}
		list.Add(row...)
		for _, p := range result.Pairs {
			list.Add("", "", p.Vote, "", fmt.Sprintf("%.3f", p.Similarity), p.Arg1+" ["+p.Connective+"] "+p.Arg2)
		}
	}
	if r.Scores == nil {
		return []table.Table{list}
	}
	scores := table.Table{Title: "Level-1 senses (%)", Header: []string{"Pairs", "Relations", "Accuracy", "Majority", "Coverage", "Macro-F1"}}
	add := func(name string, s *crossarg.Scores) {
		scores.Add(name, fmt.Sprint(s.Relations), inPerCent(s.Accuracy), inPerCent(s.Majority), inPerCent(s.Coverage), inPerCent(s.MacroF1))
	}
	add("all", r.Scores)
	add("across sentences", r.Across)
	add("within a sentence", r.Within)
	return []table.Table{list, scores}
}
