package scorer

import (
	"fmt"
	"math"

	"github.com/hence/hence/data"
)

// Ratio is a figure such as a precision. It is kept exact, and rounded only when written.
type Ratio float64

// Rounded returns the figure to four decimals, with halves away from zero, as the official scorers give it.
func (r Ratio) Rounded() float64 { return float64(int64(math.Round(float64(r)*1e4))) / 1e4 } // never −0

func (r Ratio) String() string { return fmt.Sprintf("%.4f", r.Rounded()) }

// MarshalJSON writes the rounded figure.
func (r Ratio) MarshalJSON() ([]byte, error) { return fmt.Append(nil, r.Rounded()), nil }

// share is part over whole, and 1 when there is no whole.
func share(part, whole int) Ratio {
	if whole == 0 {
		return 1
	}
	return Ratio(part) / Ratio(whole)
}

// Counts are the right answers, the system's answers and the gold items behind one figure.
type Counts struct{ Right, System, Gold int }

// Precision is 1 when nothing was predicted.
func (c Counts) Precision() Ratio { return share(c.Right, c.System) }

// Recall is 1 when there was nothing to find.
func (c Counts) Recall() Ratio { return share(c.Right, c.Gold) }

// F1 is the harmonic mean of precision and recall.
func (c Counts) F1() Ratio {
	p, r := c.Precision(), c.Recall()
	if p+r == 0 {
		return 0
	}
	return 2 * p * r / (p + r)
}

type metric struct {
	name string
	of   func(Counts) Ratio
}

var metrics = [...]metric{{"precision", Counts.Precision}, {"recall", Counts.Recall}, {"f1", Counts.F1}}

// MarshalJSON writes the three figures and the counts.
func (c Counts) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, `{"precision":%v,"recall":%v,"f1":%v,"right":%d,"system":%d,"gold":%d}`,
		c.Precision().Rounded(), c.Recall().Rounded(), c.F1().Rounded(), c.Right, c.System, c.Gold), nil
}

func (c *Counts) add(other Counts) {
	c.Right += other.Right
	c.System += other.System
	c.Gold += other.Gold
}

// Figures are the measures of one subset of the relations.
type Figures struct {
	Connective Counts `json:"connective"`
	Arg1       Counts `json:"arg1"`
	Arg2       Counts `json:"arg2"`
	Arguments  Counts `json:"arg1_arg2"`
	Parser     Counts `json:"parser"`

	// Corrected is the 2016 parser figure with every relation of both sides
	// counted. Under the 2015 rules it is zero.
	Corrected Counts `json:"parser_corrected,omitzero"`

	// The sense table belongs to a whole Result, not to its documents or groups.
	Senses    map[data.Sense]Counts `json:"senses,omitzero"`
	Confusion []Cell                `json:"confusion,omitempty"`
}

// FigureNames names the entries of Figures.Each, as JSON does.
var FigureNames = [...]string{"connective", "arg1", "arg2", "arg1_arg2", "parser"}

// Each returns the five main figures.
func (f *Figures) Each() [5]*Counts {
	return [...]*Counts{&f.Connective, &f.Arg1, &f.Arg2, &f.Arguments, &f.Parser}
}

func (f *Figures) add(other *Figures) {
	for i, counts := range f.Each() {
		counts.add(*other.Each()[i])
	}
	f.Corrected.add(other.Corrected)
}

// Scores are the figures of all relations, and with both sides cut to explicit ones and to the rest.
type Scores struct {
	All         Figures `json:"all"`
	Explicit    Figures `json:"explicit"`
	NonExplicit Figures `json:"non_explicit"`
}

// subset is an index into Scores.Subsets.
type subset int

const (
	all subset = iota
	explicit
	nonExplicit
)

// SubsetNames names the entries of Scores.Subsets, as JSON does.
var SubsetNames = [...]string{"all", "explicit", "non_explicit"}

// Subsets returns All, Explicit and NonExplicit.
func (s *Scores) Subsets() [3]*Figures { return [...]*Figures{&s.All, &s.Explicit, &s.NonExplicit} }

// HasFigure reports whether a figure says anything of its own in a subset. The
// connective figure is the same for explicit relations as for all, and empty for the rest.
func HasFigure(subsetIndex, figureIndex int) bool {
	return subset(subsetIndex) == all || FigureNames[figureIndex] != "connective"
}

func (s subset) holds(it *item) bool { return s == all || it.explicit == (s == explicit) }

// Group is the scores of one document or of several.
type Group struct {
	Name string `json:"name"`
	Scores
}

// GroupBy sums the documents under the name that each one's ID is given.
// Groups come in the order of their first documents.
func (r *Result) GroupBy(nameOf func(docID string) string) []Group {
	var groups []Group
	index := map[string]int{}
	for i := range r.Documents {
		name := nameOf(r.Documents[i].Name)
		if _, ok := index[name]; !ok {
			index[name] = len(groups)
			groups = append(groups, Group{Name: name})
		}
		for s, figures := range groups[index[name]].Subsets() {
			figures.add(r.Documents[i].Subsets()[s])
		}
	}
	return groups
}
