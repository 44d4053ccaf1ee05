package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/internal/app/report"
	"github.com/hence/hence/scorer"
)

func viewCommand() *cli.Command {
	return &cli.Command{
		Name:      "view",
		Usage:     "write an HTML page of a dataset's relations, or of a system's beside them",
		ArgsUsage: "DATASET [SYSTEM]",
		Description: "DATASET is a dataset folder, or a relations file in one. " +
			"For plain text, use 'hence parse --format html'.",
		Flags: append(measureFlags(),
			&cli.BoolFlag{Name: "no-gold", Usage: "show the system's relations alone"},
			outputFlag()),
		Action: runView,
	}
}

func runView(c *cli.Context) error {
	if err := wantArgs(c, 1, 2); err != nil {
		return err
	}
	if !c.IsSet("output") && isTerminal(c.App.Writer) {
		return usagef("view writes HTML: name a file with -o, then open it in a browser")
	}
	folder := c.Args().First()
	_, noGold := (&conll.Dataset{Folder: folder}).NamedRelationsPath(c.String("relations"))
	if c.NArg() == 2 && (c.Bool("no-gold") || noGold != nil && !c.IsSet("relations") && conll.IsDataset(folder)) {
		return viewSystem(c)
	}
	if c.Bool("no-gold") {
		return usagef("--no-gold needs a SYSTEM file to show")
	}
	s, err := loadTask(c)
	if err != nil {
		return err
	}
	documents, err := s.Gold.Documents()
	if err != nil {
		return err
	}
	if documents == nil {
		return fmt.Errorf("%s: view needs a dataset folder, for the texts; for plain text use 'hence parse --format html'", folder)
	}
	if len(s.Systems) == 0 {
		return viewRelations(c, documents, s.Gold.Relations)
	}
	return viewComparison(c, documents, s)
}

func viewSystem(c *cli.Context) error {
	documents, err := formats.Collect(reader(c).Dataset(c.Args().First()))
	if err != nil {
		return err
	}
	system, err := reader(c).Relations(c.Args().Get(1))
	if err != nil {
		return err
	}
	return viewRelations(c, documents, system)
}

func viewRelations(c *cli.Context, documents []*data.Document, relations []data.Relation) error {
	if err := checkViewable(c, documents, relations); err != nil {
		return err
	}
	formats.Locate(documents, relations)
	byID := formats.ByID(documents)
	for _, r := range relations {
		if doc := byID[r.DocID]; doc != nil {
			doc.Relations = append(doc.Relations, r)
		}
	}
	return writePage(c, func(page *report.Page) error {
		for _, doc := range documents {
			if err := page.Add(doc); err != nil {
				return err
			}
		}
		return nil
	})
}

func viewComparison(c *cli.Context, documents []*data.Document, s *scorer.Task) error {
	if err := checkViewable(c, documents, slices.Concat(s.Gold.Relations, s.Systems[0].Relations)); err != nil {
		return err
	}
	var warnings []string
	options := s.Options
	options.Warn = func(message string) {
		s.Options.Warn(message)
		warnings = append(warnings, message)
	}
	result, err := scorer.Score(s.Gold.Relations, s.Systems[0].Relations, options)
	if err != nil {
		return err
	}
	pairs, err := result.Pairs()
	if err != nil {
		return err
	}
	pairsOf := map[string][]scorer.Pair{}
	for _, p := range pairs {
		pairsOf[p.Either().DocID] = append(pairsOf[p.Either().DocID], p)
	}
	return writePage(c, func(page *report.Page) error {
		for _, doc := range documents {
			if err := page.AddPairs(doc, pairsOf[doc.ID]); err != nil {
				return err
			}
		}
		return page.AddScores(result, warnings)
	})
}

// checkViewable refuses relations that have no place in their document, and warns of those that have no document.
func checkViewable(c *cli.Context, documents []*data.Document, relations []data.Relation) error {
	byID, strays, example := formats.ByID(documents), 0, ""
	for i := range relations {
		r := &relations[i]
		doc := byID[r.DocID]
		if doc == nil {
			strays, example = strays+1, r.DocID
		} else if err := doc.CheckTokens(r); err != nil && (len(r.Arg2.Chars) == 0 || doc.Text == "") {
			return fmt.Errorf("relation %d: %w: 'hence validate --dataset' lists such lines", r.ID, err)
		}
	}
	if strays > 0 {
		notef(c, "relations left off the page because their document, such as %q, is not in the dataset: %d", example, strays)
	}
	return nil
}

func writePage(c *cli.Context, fill func(*report.Page) error) error {
	return writeOutput(c, func(w io.Writer) error {
		page := report.NewPage(w, filepath.Base(c.Args().Get(c.NArg()-1)))
		if err := fill(page); err != nil {
			return err
		}
		return page.Close()
	})
}
