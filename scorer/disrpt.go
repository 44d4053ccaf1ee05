package scorer

import (
	"fmt"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/disrpt"
	"github.com/hence/hence/data/formats"
)

// The tasks of DISRPT.
const (
	connectivesTask = "connectives"
	relationsTask   = "relations"
)

// DISRPT holds the figures of a DISRPT task. For relations, precision, recall
// and F1 are all the accuracy. The labels of connectives are those of tokens.
type DISRPT struct {
	Task      string                `json:"task"`
	All       Counts                `json:"all"`
	Unmasked  Counts                `json:"unmasked"`
	MacroF1   Ratio                 `json:"macro_f1"`
	Labels    map[data.Sense]Counts `json:"labels"`
	Confusion []Cell                `json:"confusion"`

	showConfusion bool
}

// scoreDISRPT scores each system in the task that the gold file's extension names.
func (f Files) scoreDISRPT() (task string, results []disrpt.Result, err error) {
	if formats.Extension(f.Gold) == formats.RelsExtension {
		results, err = scoreFiles(f, formats.ReadRels, disrpt.ScoreRelations)
		return relationsTask, results, err
	}
	results, err = scoreFiles(f, formats.ReadLabelled, disrpt.ScoreConnectives)
	return connectivesTask, results, err
}

func scoreFiles[T any](f Files, read func(string) (T, error), score func(gold, system T) (disrpt.Result, error)) ([]disrpt.Result, error) {
	gold, err := read(f.Gold)
	if err != nil {
		return nil, err
	}
	results := make([]disrpt.Result, len(f.Systems))
	for i, path := range f.Systems {
		system, err := read(path)
		if err != nil {
			return nil, err
		}
		if results[i], err = score(gold, system); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		warnOfLetterCase(results[i], path, Options{Warn: f.Reader.Note})
	}
	return results, nil
}

func warnOfLetterCase(result disrpt.Result, path string, options Options) {
	labels := tally{}
	for cell, n := range cellsOf(result.Documents...) {
		if cell.Gold != cell.System && strings.EqualFold(string(cell.Gold), string(cell.System)) {
			labels[string(cell.System)] += n
		}
	}
	if len(labels) > 0 {
		options.warnf("%s: labels in another letter case than gold's count as wrong, as in the official scorer: %v", path, labels)
	}
}

func cellsOf(documents ...disrpt.Scored) map[Cell]int {
	cells := map[Cell]int{}
	for _, d := range documents {
		for answer, n := range d.Answers {
			cells[Cell{Gold: data.Sense(answer.Gold), System: data.Sense(answer.System)}] += n
		}
	}
	return cells
}

// ScoreDISRPT scores one system's .rels, .conllu or .tok file as the task's scorer does.
// Of the details, only Confusion applies.
func (f Files) ScoreDISRPT(details Details) (*DISRPT, error) {
	if len(f.Systems) != 1 {
		return nil, optionf("%d systems: score one, or compare several", len(f.Systems))
	}
	task, results, err := f.scoreDISRPT()
	if err != nil {
		return nil, err
	}
	d := &DISRPT{Task: task, All: Counts(results[0].All), Unmasked: Counts(results[0].Unmasked), showConfusion: details.Confusion}
	d.Labels, d.Confusion = (&senseTable{cells: cellsOf(results[0].Documents...)}).figures()
	d.MacroF1 = macro(d.Labels, Counts.F1)
	return d, nil
}

// CompareDISRPT tests the differences between the systems' DISRPT files.
func (f Files) CompareDISRPT(bootstrap Bootstrap) (*Comparison, error) {
	c, err := bootstrap.start(f.Systems)
	if err != nil {
		return nil, err
	}
	task, results, err := f.scoreDISRPT()
	if err != nil {
		return nil, err
	}
	c.Measure = Measure{Task: task}
	name, metrics := "connective", spanMetrics
	if task == relationsTask {
		name, metrics = "labels", labelMetrics
	}
	l, figures := newLedger(), []figure{{"all", name}, {"unmasked", name}}
	for system, result := range results {
		for _, d := range result.Documents {
			labels := map[data.Sense]Counts{"": Counts(d.Counts)}
			if task == relationsTask {
				labels, _ = (&senseTable{cells: cellsOf(d)}).figures()
			}
			l.enterLabels(system, d.ID, figures[0], labels)
			if !d.Masked {
				l.enterLabels(system, d.ID, figures[1], labels)
			}
		}
	}
	if results[0].All == results[0].Unmasked {
		figures = figures[:1]
	}
	c.test(l, figures, metrics, bootstrap.AllPairs, Options{Warn: f.Reader.Note})
	return c, nil
}
