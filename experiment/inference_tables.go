package experiment

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/hence/hence/data"
	"github.com/hence/hence/implicit/crossarg"
	"github.com/hence/hence/internal/table"
	"github.com/hence/hence/scorer"
)

func shareScore(share float64) Score { return Score{Mean: scorer.Ratio(share)} }

func (v *variant) accuracy() float64 { return crossarg.Score(v.judged, nil).Accuracy }

// outcome has the variant's accuracy, and which relations it got right.
func (v *variant) outcome() *outcome {
	answers := make([]answer, len(v.judged))
	for i, j := range v.judged {
		answers[i] = answer{right: j.Right(), counts: scorer.Counts{System: 1, Gold: 1}}
		if j.Right() {
			answers[i].counts.Right = 1
		}
	}
	return summarize(v.name, [][][]answer{{answers}})
}

// tested is the variant's cell, with its difference from the majority class.
func (v *variant) tested() Cell {
	o, cell := v.outcome(), v.cell()
	cell.Differences = []Difference{o.compare(majorityOf(v).outcome())}
	return cell
}

func (v *variant) cell() Cell {
	all := crossarg.Score(v.judged, nil)
	return Cell{Name: v.name, Score: v.outcome().Score, Items: all.Relations, Others: map[string]Score{
		"majority": shareScore(all.Majority), "coverage": shareScore(all.Coverage), "macro_f1": shareScore(all.MacroF1),
		"across_sentences": shareScore(crossarg.Score(v.judged, crossarg.IsAcross).Accuracy),
		"within_sentences": shareScore(crossarg.Score(v.judged, crossarg.IsWithin).Accuracy),
	}}
}

func (v *variant) count(accept func(crossarg.Judged) bool) int {
	return crossarg.Score(v.judged, accept).Relations
}

// byVariant returns a table with a column for each variant.
func byVariant(title string, variants []*variant) (t *table.Table, add func(name string, cell func(*variant) string)) {
	t = &table.Table{Title: title, Header: []string{""}}
	for _, v := range variants {
		t.Header = append(t.Header, v.name)
	}
	return t, func(name string, cell func(*variant) string) {
		row := []string{name}
		for _, v := range variants {
			row = append(row, cell(v))
		}
		t.Add(row...)
	}
}

func accuracyTable(variants []*variant, protocol string) table.Table {
	t, add := byVariant("Table 6: accuracy (%), "+protocol, variants)
	for _, class := range crossarg.Classes {
		add(string(class)+" against the rest", func(v *variant) string {
			agree := v.count(func(j crossarg.Judged) bool { return (j.Sense == class) == (j.Truth() == class) })
			return shareScore(float64(agree) / float64(len(v.judged))).String()
		})
	}
	add("Four-way", func(v *variant) string { return v.cell().Score.String() })
	add("Macro-F1", func(v *variant) string { return v.cell().Others["macro_f1"].String() })
	add("Coverage", func(v *variant) string { return v.cell().Others["coverage"].String() })
	return *t
}

func rightTable(variants []*variant) table.Table {
	t, add := byVariant("Table 7: relations inferred correctly", variants)
	t.Header = append(t.Header, "Total")
	for i, class := range crossarg.Classes {
		add(string(class), func(v *variant) string {
			return strconv.Itoa(v.count(func(j crossarg.Judged) bool { return j.Right() && j.Sense == class }))
		})
		t.Rows[i] = append(t.Rows[i], strconv.Itoa(variants[0].count(func(j crossarg.Judged) bool { return slices.Contains(j.Gold, class) })))
	}
	return *t
}

// commonestCues returns at most so many keys, those with the greatest counts first.
func commonestCues(counts map[crossarg.Cue]int, most int) []crossarg.Cue {
	cues := slices.SortedFunc(maps.Keys(counts), func(a, b crossarg.Cue) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.Text, b.Text), cmp.Compare(a.Sense, b.Sense))
	})
	return cues[:min(len(cues), most)]
}

func replacedTable(v *variant) table.Table {
	const shown = 13 // as in the paper
	t := table.Table{Title: "Table 8: connectives that " + v.name + " filtered as pseudo-cues", Header: []string{"Connective", "Class", "Times"}}
	for _, cue := range commonestCues(v.replaced, shown) {
		t.Add(cue.Text, string(cue.Sense), strconv.Itoa(v.replaced[cue]))
	}
	return t
}

func scoreTable(title string, variants []*variant) table.Table {
	t := table.Table{Title: title, Header: []string{"Method", "Accuracy", "Macro-F1", "Across sentences", "Within a sentence", "Coverage"}}
	for _, v := range variants {
		cell := v.cell()
		row := []string{v.name, cell.Score.String()}
		for _, name := range []string{"macro_f1", "across_sentences", "within_sentences", "coverage"} {
			row = append(row, cell.Others[name].String())
		}
		t.Add(row...)
	}
	return t
}

// sizeCurve runs some variants, which have answered on the whole index, on ever larger samples of it.
func (r *inferenceRun) sizeCurve(index *crossarg.Index, whole []*variant) (table.Table, Plot, error) {
	const fewestPairs = 500
	t, _ := byVariant("Accuracy (%) against the size of the index", whole)
	t.Header[0] = "Pairs"
	series := make([]Series, len(whole))
	plot := Plot{
		Title: t.Title, Axis: "Pairs in the index", Measure: "Accuracy", Panels: []Panel{{Series: series}},
		Baseline: new(majorityOf(whole[0]).cell()), Test: mcNemarTest,
	}
	for _, every := range []int{256, 64, 16, 4, 1} {
		sample, variants := index.Sample(every), whole
		if every > 1 {
			if sample.Len() < fewestPairs {
				continue
			}
			variants = nil
			for _, v := range whole {
				variants = append(variants, &variant{name: v.name, System: v.System})
			}
			votes, err := crossarg.Distil(sample)
			if err == nil {
				err = r.answer(sample, votes, variants)
			}
			if err != nil {
				return *t, plot, err
			}
		}
		row := []string{strconv.Itoa(sample.Len())}
		for i, v := range variants {
			series[i] = Series{v.name, append(series[i].Cells, v.tested())}
			row = append(row, shareScore(v.accuracy()).String())
		}
		t.Add(row...)
		plot.Categories = append(plot.Categories, row[0])
	}
	return *t, plot, nil
}

// triggerFigure counts the commonest functional triggers in implicit and in explicit relations.
func triggerFigure(docs []*data.Document) (table.Table, Plot) {
	const shown = 10
	types := []data.Type{data.Implicit, data.Explicit}
	relations, counts, totals := make([]int, len(types)), []map[crossarg.Cue]int{{}, {}}, map[crossarg.Cue]int{}
	for _, doc := range docs {
		for i := range doc.Relations {
			kind := slices.Index(types, doc.Relations[i].Type)
			if kind < 0 {
				continue
			}
			relations[kind]++
			for _, o := range new(crossarg.PairOf(doc, &doc.Relations[i])).Triggers() {
				if o.Functional {
					counts[kind][o.Cue]++
					totals[o.Cue]++
				}
			}
		}
	}
	t := table.Table{
		Title:  fmt.Sprintf("Figure 5: functional triggers in 100 relations, of %d implicit and %d explicit training ones", relations[0], relations[1]),
		Header: []string{"Trigger", "Class", "Implicit", "Explicit"},
	}
	series := []Series{{Name: "Implicit"}, {Name: "Explicit"}}
	plot := Plot{Title: t.Title, Measure: "Occurrences per relation", Panels: []Panel{{Series: series}}}
	for _, cue := range commonestCues(totals, shown) {
		row := []string{cue.Text, string(cue.Sense)}
		for kind := range types {
			rate := rateScore(counts[kind][cue], relations[kind])
			row, series[kind].Cells = append(row, rate.String()), append(series[kind].Cells, Cell{Score: rate})
		}
		t.Add(row...)
		plot.Categories = append(plot.Categories, cue.Text)
	}
	return t, plot
}

// rateScore has the exact interval of a Poisson count.
func rateScore(count, relations int) Score {
	rate := func(count float64) scorer.Ratio { return scorer.Ratio(count / float64(max(relations, 1))) }
	low := 0.0
	if count > 0 {
		low = distuv.Gamma{Alpha: float64(count), Beta: 1}.Quantile(0.025)
	}
	high := distuv.Gamma{Alpha: float64(count + 1), Beta: 1}.Quantile(0.975)
	return Score{Mean: rate(float64(count)), Interval: &[2]scorer.Ratio{rate(low), rate(high)}}
}
