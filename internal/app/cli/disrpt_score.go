package cli

import (
	"io"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data/conllu"
	"github.com/hence/hence/data/disrpt"
	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/table"
	"github.com/hence/hence/scorer"
)

func isDISRPT(path string) bool {
	return slices.Contains([]string{formats.RelsExtension, ".conllu", ".tok"}, formats.Extension(path))
}

// disrptFigures are one task's figures. For relations, precision, recall and F1 are all the accuracy.
type disrptFigures struct {
	Task     string        `json:"task"`
	All      scorer.Counts `json:"all"`
	Unmasked scorer.Counts `json:"unmasked"`
}

// scoreDISRPT scores the task that the gold file's extension names.
func scoreDISRPT(c *cli.Context, format table.Format) error {
	for _, flag := range c.LocalFlagNames() {
		if !slices.Contains([]string{"json", "format", "output", "o"}, flag) {
			return usagef("--%s does not apply to DISRPT files", flag)
		}
	}
	var result disrpt.Result
	var err error
	task, tabulate := "connectives", disrptConnectivesTable
	if formats.Extension(c.Args().First()) == formats.RelsExtension {
		task, tabulate = "relations", disrptRelationsTable
		result, err = scoreBoth(c, formats.ReadRels, disrpt.ScoreRelations)
	} else {
		result, err = scoreBoth(c, readLabelled, disrpt.ScoreConnectives)
	}
	if err != nil {
		return err
	}
	figures := disrptFigures{task, scorer.Counts(result.All), scorer.Counts(result.Unmasked)}
	return writeOutput(c, func(w io.Writer) error {
		if c.Bool("json") {
			return writeJSON(w, figures)
		}
		return table.Write(w, format, tabulate(figures))
	})
}

func scoreBoth[T any](c *cli.Context, read func(string) (T, error), score func(gold, system T) (disrpt.Result, error)) (disrpt.Result, error) {
	gold, err := read(c.Args().Get(0))
	if err != nil {
		return disrpt.Result{}, err
	}
	system, err := read(c.Args().Get(1))
	if err != nil {
		return disrpt.Result{}, err
	}
	return score(gold, system)
}

func readLabelled(path string) (docs []conllu.Annotated, err error) {
	for doc, err := range files.Stream(path, conllu.ReadAnnotated) {
		if err != nil {
			return nil, err
		}
		docs = append(docs, doc)
	}
	return docs, nil
}

func disrptConnectivesTable(f disrptFigures) table.Table {
	return table.Table{
		Title: "DISRPT connectives, exact spans", Header: append([]string{"Documents"}, countsHeader...),
		Rows: [][]string{countsRow(f.All, "All"), countsRow(f.Unmasked, "Not masked")},
	}
}

func disrptRelationsTable(f disrptFigures) table.Table {
	row := func(name string, c scorer.Counts) []string {
		return []string{name, c.Recall().String(), strconv.Itoa(c.Right), strconv.Itoa(c.Gold)}
	}
	return table.Table{
		Title: "DISRPT relation labels", Header: []string{"Documents", "Accuracy", "Right", "Gold"},
		Rows: [][]string{row("All", f.All), row("Not masked", f.Unmasked)},
	}
}
