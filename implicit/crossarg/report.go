package crossarg

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/internal/table"
)

// Report is the inferences for some documents. It has scores if the relations have gold senses.
type Report struct {
	*Scores
	Across     *Scores    `json:"across_sentences,omitempty"`
	Within     *Scores    `json:"within_sentences,omitempty"`
	Inferences []Inferred `json:"inferences"`
}

// Inferred is the inference for one relation.
type Inferred struct {
	DocID      string       `json:"doc"`
	ID         int          `json:"id"`
	Connective string       `json:"connective"`
	Sense      data.Sense   `json:"sense"`
	Gold       []data.Sense `json:"gold,omitempty"`
	Pairs      []VotingPair `json:"pairs,omitempty"`

	across bool
	own    VotingPair
}

// VotingPair is the text of a Voter.
type VotingPair struct {
	Arg1       string  `json:"arg1"`
	Connective string  `json:"connective"`
	Arg2       string  `json:"arg2"`
	Vote       string  `json:"vote"`
	Similarity float64 `json:"similarity"`
}

// InferAll infers the implicit relations of documents that have syntax, on all
// processors. It keeps the text of so many voting pairs for each.
func (e *Engine) InferAll(
	ctx context.Context, docs []*data.Document, pairs int, progress func(done, total int),
) (*Report, error) {
	targets := Targets(docs)
	if len(targets) == 0 {
		return nil, errors.New("the dataset has no implicit relation")
	}
	inferOne := func(t Target) (result Inferred, err error) {
		err = e.guarded(func() error {
			inference, err := e.infer(ctx, &t.Pair)
			result = newInferred(&t, &inference, pairs)
			return err
		})
		return result, err
	}
	report := new(Report)
	var judged []Judged
	for result, err := range parallel.Map(parallel.Each(targets), inferOne) {
		if err != nil {
			return nil, err
		}
		if len(result.Gold) > 0 {
			judged = append(judged, Judged{Gold: result.Gold, Sense: result.Sense, Across: result.across})
		}
		report.Inferences = append(report.Inferences, result)
		progress(len(report.Inferences), len(targets))
	}
	if len(judged) > 0 {
		report.Scores = new(Score(judged, nil))
		report.Across, report.Within = new(Score(judged, IsAcross)), new(Score(judged, IsWithin))
	}
	return report, nil
}

func newInferred(t *Target, inference *Inference, pairs int) Inferred {
	result := Inferred{
		DocID: t.DocID, ID: t.ID, Connective: inference.Connective, Sense: inference.Sense, Gold: t.Gold,
		across: t.Across, own: VotingPair{Arg1: t.Arg1.String(), Arg2: t.Arg2.String()},
	}
	for _, v := range inference.Voters[:min(pairs, len(inference.Voters))] {
		pair := v.Pair()
		voting := VotingPair{pair.Arg1.String(), v.Connective.Text, pair.Arg2.String(), v.Vote.Text, v.Similarity}
		result.Pairs = append(result.Pairs, voting)
	}
	return result
}

func inPerCent(share float64) string { return fmt.Sprintf("%.2f", 100*share) }

// Tables returns the inferences, and then the scores if there are any.
func (r *Report) Tables(withPairs bool) []table.Table {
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
	scores := table.Table{
		Title:  "Level-1 senses (%)",
		Header: []string{"Pairs", "Relations", "Accuracy", "Majority", "Coverage", "Macro-F1"},
	}
	add := func(name string, s *Scores) {
		scores.Add(name, fmt.Sprint(s.Relations),
			inPerCent(s.Accuracy), inPerCent(s.Majority), inPerCent(s.Coverage), inPerCent(s.MacroF1))
	}
	add("all", r.Scores)
	add("across sentences", r.Across)
	add("within a sentence", r.Within)
	return []table.Table{list, scores}
}

// TrialTable lays out what Tune returns.
func TrialTable(trials []Trial) table.Table {
	t := table.Table{
		Title:  "Hidden connectives restored (%), the best setting first",
		Header: []string{"Sparse", "Results", "Nearest", "Connective", "Sense"},
	}
	for _, trial := range trials {
		t.Add(fmt.Sprint(trial.Sparse), fmt.Sprint(trial.Results), fmt.Sprint(trial.Nearest),
			inPerCent(trial.Connective), inPerCent(trial.Sense))
	}
	return t
}
