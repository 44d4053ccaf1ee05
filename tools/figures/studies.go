package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hence/hence/experiment"
	"github.com/hence/hence/internal/table"
)

// report is the output of 'hence ablate --json'.
type report struct {
	Cells  []experiment.Cell
	Tables []table.Table
}

// ablate trains on gdtb/train. The flags are separated by spaces, and the paths follow them.
func (s *session) ablate(flags string, paths ...string) report {
	return read[report](s, slices.Concat([]string{"ablate", s.corpus("gdtb/train")}, strings.Fields(flags), paths)...)
}

// printTables prints those whose titles start in one of some ways.
func (s *session) printTables(r report, starts ...string) {
	for _, start := range starts {
		i := slices.IndexFunc(r.Tables, func(t table.Table) bool { return strings.HasPrefix(t.Title, start) })
		if i < 0 {
			s.err = cmp.Or(s.err, fmt.Errorf("the study has no table %q", start))
			return
		}
		s.print(r.Tables[i])
	}
}

func wordPairs(s *session) {
	s.printTables(s.ablate("", s.corpus("gdtb/dev")), "Table 1.", "Features by", "Table 2.")
}

func findings(s *session) {
	s.printTables(s.ablate("--folds 10", s.corpus("gdtb/dev")), "The paper's", "Cluster pairs")
}

func clusters(s *session) {
	configurations, link := filepath.Join(s.scratch, "turian.txt"), filepath.Join(s.scratch, "turian.tsv.gz")
	turian, err := filepath.Abs(s.corpus("brown-3200.tsv.gz"))
	s.err = cmp.Or(err, os.Symlink(turian, link), os.WriteFile(configurations, []byte("Turian: clusters=turian.tsv.gz\n"), 0o600))
	const flags = "--folds 10 --study groups --preset minimalist --features cluster-pairs --configs"
	s.printTables(s.ablate(flags, configurations, s.corpus("gdtb/dev")), "Stage")
}

func minimalistStages(s *session) {
	s.printTables(s.ablate("--study pipeline --preset minimalist", s.corpus("gdtb/dev")), "F1")
}

func stages(s *session) {
	s.printTables(s.ablate("--study pipeline --relations relations-pdtb3.json", s.corpus("gdtb/dev")), "F1")
}

func groups(s *session) {
	t := table.Table{Header: []string{"Stage", "Score", "Without"}}
	for _, stage := range []string{"boundaries", "connectives", "arguments", "explicit", "sites", "implicit"} {
		cells := s.ablate("--folds 4 --study groups --relations relations-pdtb3.json --stage " + stage).Cells
		if s.err != nil {
			return
		}
		t.Add(stage, percent(float64(cells[0].Score.Mean)), losses(cells))
	}
	s.print(t)
}

// losses lists the change without each group, the worst first. A star marks McNemar's p below 0.05.
func losses(cells []experiment.Cell) string {
	var items []string
	byScore := func(a, b experiment.Cell) int { return cmp.Compare(a.Score.Mean, b.Score.Mean) }
	for _, cell := range slices.SortedStableFunc(slices.Values(cells), byScore) {
		if group, ok := strings.CutPrefix(cell.Name, "without "); ok {
			item := fmt.Sprintf("%s %+.1f", group, 100*cell.Differences[0].Difference)
			if cell.Differences[0].McNemar < 0.05 {
				item += "*"
			}
			items = append(items, item)
		}
	}
	return strings.Join(items, ", ")
}

func inference(s *session) {
	if s.index == "" {
		texts, err := filepath.Glob(s.corpus("text/*.jsonl.gz"))
		s.index, s.err = filepath.Join(s.scratch, "pairs.idx"), err
		s.hence(append([]string{"index", "-o", s.index}, texts...)...)
	}
	dev := s.ablate("--study inference --index", s.index, s.corpus("gdtb/dev"))
	test := s.ablate("--study inference --index", s.index, s.corpus("gdtb/test"))
	shown := regexp.MustCompile(`^System \d$|^Majority`)
	t := table.Table{Header: []string{"Method", "Dev", "Macro-F1", "Test", "Macro-F1", "Test, across sentences", "Test, within one"}}
	for i, onTest := range test.Cells {
		if onDev := dev.Cells[i]; shown.MatchString(onDev.Name) {
			t.Add(onDev.Name, onDev.Score.String(), onDev.Others["macro_f1"].String(),
				onTest.Score.String(), onTest.Others["macro_f1"].String(),
				onTest.Others["across_sentences"].String(), onTest.Others["within_sentences"].String())
		}
	}
	s.print(t)
	s.printTables(dev, "Accuracy (%) against", "Table 6", "Table 10", "From System 2")
}
