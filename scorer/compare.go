package scorer

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/bootstrap"
)

// Bootstrap sets the resampling. The same values give the same result.
type Bootstrap struct {
	Samples  int // DefaultSamples when 0
	Seed     uint64
	AllPairs bool // test each system against every earlier one, not only against the first
}

// The usual and the greatest number of bootstrap samples.
const (
	DefaultSamples = 10_000
	MaxSamples     = 200_000
)

// fewDocuments is the size under which bootstrap intervals come out too narrow.
const fewDocuments = 10

// System is the output of one system.
type System struct {
	Name      string
	Relations []data.Relation
}

// Comparison holds the differences between systems.
type Comparison struct {
	Measure
	Systems     []string     `json:"systems"`
	Documents   int          `json:"documents"`
	Samples     int          `json:"samples"`
	Seed        uint64       `json:"seed"`
	Differences []Difference `json:"differences"`
}

// Difference compares one figure of two systems.
type Difference struct {
	SystemA    string `json:"system_a"`
	SystemB    string `json:"system_b"`
	Subset     string `json:"subset"`  // one of SubsetNames, implicit or unmasked
	Figure     string `json:"figure"`  // one of FigureNames, or a set of labels: senses, 4_way, labels
	Metric     string `json:"measure"` // precision, recall or f1; for labels, accuracy or macro_f1
	A          Ratio  `json:"a"`
	B          Ratio  `json:"b"`
	Difference Ratio  `json:"difference"` // B − A

	*Significance // nil when there is only one document to resample
}

// Significance is the outcome of a paired bootstrap.
type Significance struct {
	Low  Ratio   `json:"low"` // the 95% percentile interval of the difference
	High Ratio   `json:"high"`
	P    float64 `json:"p"`      // two-sided
	Holm float64 `json:"p_holm"` // P, corrected for the number of pairs of systems
}

// Compare scores two systems and tests each difference by a paired bootstrap over documents.
func Compare(gold, a, b []data.Relation, options Options, bootstrap Bootstrap) (*Comparison, error) {
	return CompareAll(gold, []System{{"A", a}, {"B", b}}, options, bootstrap)
}

// CompareAll is Compare for two systems or more.
func CompareAll(gold []data.Relation, systems []System, options Options, bootstrap Bootstrap) (*Comparison, error) {
	var names []string
	var outputs [][]data.Relation
	for _, system := range systems {
		names, outputs = append(names, system.Name), append(outputs, system.Relations)
	}
	c, err := bootstrap.start(names)
	if err != nil {
		return nil, err
	}
	results, err := scoreEach(gold, outputs, options)
	if err != nil {
		return nil, err
	}
	c.Measure = results[0].Measure
	l, enter, metrics := newLedger(), (*ledger).enterSpans, spanMetrics
	if c.Match == ByID {
		enter, metrics = (*ledger).enterSenses, labelMetrics
	}
	var figures []figure
	for system, result := range results {
		figures = enter(l, system, result)
	}
	c.test(l, figures, metrics, bootstrap.AllPairs, options)
	return c, nil
}

func (b Bootstrap) start(systems []string) (*Comparison, error) {
	switch {
	case b.Samples < 0 || b.Samples > MaxSamples:
		return nil, optionf("%d samples: use 1 to %d", b.Samples, MaxSamples)
	case len(systems) < 2:
		return nil, optionf("a comparison needs two systems or more, and has %d", len(systems))
	}
	return &Comparison{Systems: systems, Samples: cmp.Or(b.Samples, DefaultSamples), Seed: b.Seed}, nil
}

func (l *ledger) enterSpans(system int, result *Result) (figures []figure) {
	for s, subsetName := range SubsetNames {
		for f, figureName := range FigureNames {
			if !HasFigure(s, f) {
				continue
			}
			at := slot{figure: figure{subsetName, figureName}}
			figures = append(figures, at.figure)
			for i := range result.Documents {
				d := &result.Documents[i]
				l.add(system, d.Name, at, *d.Subsets()[s].Each()[f])
			}
		}
	}
	return figures
}

// enterSenses leaves out the figures that gold has no relation for.
func (l *ledger) enterSenses(system int, result *Result) (figures []figure) {
	for _, task := range labellings(result.senses) {
		relations := 0
		for _, d := range result.documents {
			labels := task.count(d)
			l.enterLabels(system, d.id, task.figure, labels)
			relations += accuracyOf(labels).Relations
		}
		if relations > 0 {
			figures = append(figures, task.figure)
		}
	}
	return figures
}

func (l *ledger) enterLabels(system int, docID string, f figure, labels map[data.Sense]Counts) {
	for _, label := range slices.Sorted(maps.Keys(labels)) {
		l.add(system, docID, slot{f, string(label)}, labels[label])
	}
}

// test draws the same documents for every system and figure.
func (c *Comparison) test(l *ledger, figures []figure, metrics []labelMetric, allPairs bool, options Options) {
	c.Documents = len(l.documents)
	if c.Documents < fewDocuments {
		options.warnf("the bootstrap needs at least %d documents to be trusted, and has %d", fewDocuments, c.Documents)
	}
	var rows []Difference
	var statistics []bootstrap.Statistic
	for _, f := range figures {
		for _, m := range metrics {
			rows = append(rows, Difference{Subset: f.subset, Figure: f.name, Metric: m.name})
			statistics = append(statistics, l.statistic(f, m))
		}
	}
	estimates := make([][]bootstrap.Estimate, len(c.Systems))
	for system := range estimates {
		estimates[system] = bootstrap.Draw(c.Samples, c.Seed, []bootstrap.Run{l.run(system)}, statistics...)
	}
	for i, row := range rows {
		var family []Difference
		for b := range c.Systems {
			for a := 0; a < b && (a == 0 || allPairs); a++ {
				row.SystemA, row.SystemB = c.Systems[a], c.Systems[b]
				family = append(family, row.between(estimates[a][i], estimates[b][i]))
			}
		}
		c.addFamily(family)
	}
}

func (d Difference) between(a, b bootstrap.Estimate) Difference {
	difference := b.Minus(a)
	low, high := difference.Interval()
	d.A, d.B, d.Difference = Ratio(a.Value), Ratio(b.Value), Ratio(difference.Value)
	d.Significance = &Significance{Low: Ratio(low), High: Ratio(high), P: difference.P()}
	return d
}

// addFamily adds the tests of one figure, corrected for their number.
func (c *Comparison) addFamily(family []Difference) {
	p := make([]float64, len(family))
	for i, d := range family {
		p[i] = d.P
	}
	for i, corrected := range bootstrap.Holm(p) {
		family[i].Holm = corrected
		if c.Documents < 2 {
			family[i].Significance = nil
		}
	}
	c.Differences = append(c.Differences, family...)
}
