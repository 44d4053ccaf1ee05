package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/hence/hence/internal/pipeline"
	"github.com/hence/hence/internal/table"
	"github.com/hence/hence/parser"
)

// The rows of Table 1 in Chiarcos and Schenk (2015).
const (
	tokenRow = iota
	stemRow
	clusterRow
	vectorRow
	bothRow
)

var gridRows = [...]struct {
	name   string
	groups []string
}{
	tokenRow:   {"tokens", []string{"word-pairs"}},
	stemRow:    {"stems", []string{"stem-pairs"}},
	clusterRow: {"clusters", []string{"cluster-pairs"}},
	vectorRow:  {"vectors", []string{"vectors"}},
	bothRow:    {"clusters + vectors", []string{"cluster-pairs", "vectors"}},
}

// Each row is run in both letter cases, and with each cutoff below this.
const cutoffs = 6

const (
	cased = iota
	lower
)

var caseNames = [...]string{cased: "cased", lower: "lower-cased"}

var clusterCounts = []int{100, 320, 1000, 3200}

// grid is the cells of Table 1, by row, letter case and cutoff.
type grid struct {
	cells    [len(gridRows)][len(caseNames)][]*outcome
	majority *outcome
}

func gridConfigurations(row, letterCase int) []Configuration {
	c := Configuration{Name: gridRows[row].name + ", " + caseNames[letterCase], Features: slices.Clone(gridRows[row].groups)}
	if letterCase == cased {
		for i := range c.Features {
			c.Features[i] += "-cased"
		}
	}
	configurations := []Configuration{c}
	for cutoff := 1; cutoff < cutoffs && row != vectorRow; cutoff++ {
		configurations = append(configurations, Configuration{
			Name: fmt.Sprintf("%s, cutoff %d", c.Name, cutoff), Features: c.Features, Cutoff: &cutoff, unexported: true,
		})
	}
	return configurations
}

// WordPairs rebuilds the study of implicit senses in Chiarcos and Schenk (2015):
// their Tables 1 and 2, their significance tests and their numbers of clusters.
func WordPairs(s *Setup) (*Report, error) {
	if s.Preset != parser.Minimalist || s.Cutoff != 0 || len(s.Features) > 0 {
		return nil, errors.New("the word-pairs study takes the minimalist preset, and sets its features and cutoff itself")
	}
	var configurations []Configuration
	for row := range gridRows {
		for letterCase := range caseNames {
			configurations = append(configurations, gridConfigurations(row, letterCase)...)
		}
	}
	classes := s.Prepared.Given.Words.Classes()
	var counts []int
	for _, n := range clusterCounts {
		if n < classes {
			counts = append(counts, n)
			configurations = append(configurations, Configuration{
				Name: fmt.Sprintf("%d clusters, %s", n, caseNames[lower]), Features: gridRows[clusterRow].groups, Resources: Resources{Classes: n},
			})
		}
	}
	run, err := s.runStage(pipeline.ImplicitSenses, configurations)
	if err != nil {
		return nil, err
	}
	g, outcomes := grid{majority: summarize("majority class", [][][]answer{run.majority})}, run.outcomes()
	rest := outcomes
	for row := range gridRows {
		for letterCase := range caseNames {
			n := len(gridConfigurations(row, letterCase))
			g.cells[row][letterCase], rest = rest[:n], rest[n:]
			for cutoff, o := range g.cells[row][letterCase] {
				o.Settings = map[string]string{"Kind": gridRows[row].name, "Case": caseNames[letterCase], "Cutoff": strconv.Itoa(cutoff)}
			}
		}
	}
	best := slices.MaxFunc(outcomes[:len(outcomes)-len(rest)], func(a, b *outcome) int { return cmp.Compare(a.Score.Mean, b.Score.Mean) })
	for _, o := range outcomes {
		o.compare(g.majority)
	}
	title := fmt.Sprintf("%d-way implicit senses, %d relations, %s", run.classes, best.Items, s.sample())
	accuracies := g.table("Table 1. Accuracy by cutoff: "+title+s.deviations(), func(o *outcome) string { return o.Score.String() })
	accuracies.Add(g.majority.Name, "", g.majority.Score.String())
	tables := []table.Table{
		accuracies,
		g.table("Features by cutoff", func(o *outcome) string { return strconv.Itoa(o.Features) }),
		classTable("Table 2. The best cell: "+best.Name, best.Classes),
		clusterTable(append(counts, classes), append(slices.Clone(rest), g.cells[clusterRow][lower][0])),
		g.findings(best),
	}
	return &Report{Study: "word-pairs", Measure: run.measure(), Cells: cellsOf(append(outcomes, g.majority)), Tables: tables, Plot: g.plot(title)}, nil
}

func cutoffNames() (names []string) {
	for cutoff := range cutoffs {
		names = append(names, strconv.Itoa(cutoff))
	}
	return names
}

func (g *grid) table(title string, show func(*outcome) string) table.Table {
	t := table.Table{Title: title, Header: append([]string{"Features", "Case"}, cutoffNames()...)}
	for row := range g.cells {
		for letterCase, cells := range g.cells[row] {
			line := []string{gridRows[row].name, caseNames[letterCase]}
			for _, o := range cells {
				line = append(line, show(o))
			}
			t.Add(line...)
		}
	}
	return t
}

// clusterTable tests each number of clusters against the last.
func clusterTable(counts []int, outcomes []*outcome) table.Table {
	t := table.Table{Title: "Cluster pairs, lower-cased", Header: append([]string{"Clusters", "Features", "Accuracy"}, DifferenceHeader...)}
	for i, o := range outcomes {
		row := []string{strconv.Itoa(counts[i]), strconv.Itoa(o.Features), o.Score.String()}
		if uncut := outcomes[len(outcomes)-1]; o != uncut {
			row = append(row, o.compare(uncut).Columns()...)
		}
		t.Add(row...)
	}
	return t
}

// findings tests the differences that the paper draws its conclusions from.
func (g *grid) findings(best *outcome) table.Table {
	plain := func(row int) *outcome { return g.cells[row][lower][0] }
	tokens, highest := plain(tokenRow), g.cells[tokenRow][lower][cutoffs-1]
	t := table.Table{Title: "The paper's comparisons", Header: append([]string{"Cell", "Against"}, DifferenceHeader...)}
	for _, pair := range [][2]*outcome{
		{best, g.majority},
		{tokens, g.cells[tokenRow][cased][0]},
		{highest, tokens},
		{plain(stemRow), tokens},
		{plain(clusterRow), tokens},
		{plain(vectorRow), tokens},
		{plain(vectorRow), highest},
		{plain(bothRow), plain(clusterRow)},
		{plain(bothRow), plain(vectorRow)},
	} {
		t.Add(append([]string{pair[0].Name, pair[1].Name}, pair[0].compare(pair[1]).Columns()...)...)
	}
	return t
}

func (g *grid) plot(title string) Plot {
	p := Plot{
		Title: title, Axis: "Cutoff", Measure: "Accuracy", Categories: cutoffNames(),
		Baseline: &g.majority.Cell, Test: mcNemarTest,
	}
	for row := range g.cells {
		panel := Panel{Name: gridRows[row].name}
		for letterCase, cells := range g.cells[row] {
			panel.Series = append(panel.Series, Series{caseNames[letterCase], cellsOf(cells)})
		}
		p.Panels = append(p.Panels, panel)
	}
	return p
}
