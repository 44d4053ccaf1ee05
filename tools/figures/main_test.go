package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/hence/hence/experiment"
	"github.com/hence/hence/internal/testenv"
	"github.com/hence/hence/scorer"
)

func TestCheapSections(t *testing.T) {
	var out strings.Builder
	s := &session{out: &out, data: testenv.Shared(t, "data")}
	if err := s.run([]string{"corpora", "votes"}); err != nil {
		t.Fatal(err)
	}
	for _, row := range []string{
		`\| TED-MDB .*(\| +[1-9]\d\.\d ){3}`, `without EntRel: [3-9]\d\.\d`, `\| dev +\| +556 (\| +\d\d\.\d\d ){4}`,
	} {
		if !regexp.MustCompile(row).MatchString(out.String()) {
			t.Errorf("no row like %s in\n%s", row, &out)
		}
	}
	s.model = "absent.hence"
	if err := s.run([]string{"accuracy"}); err == nil || !strings.Contains(err.Error(), "absent.hence") {
		t.Errorf("a missing model gives %v", err)
	}
}

func TestLossesComeWorstFirst(t *testing.T) {
	cell := func(name string, difference scorer.Ratio, p float64) experiment.Cell {
		return experiment.Cell{
			Name: name, Score: experiment.Score{Mean: 0.5 + difference},
			Differences: []experiment.Difference{{Difference: difference, McNemar: p}},
		}
	}
	got := losses([]experiment.Cell{cell("without words", 0.002, 0.7), cell("only tree", -0.1, 0), cell("without tree", -0.03, 0.01)})
	if got != "tree -3.0*, words +0.2" {
		t.Error(got)
	}
}
