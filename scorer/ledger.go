package scorer

import "github.com/hence/hence/internal/bootstrap"

// ledger holds each system's counts in each document, for the bootstrap.
type ledger struct {
	documents map[string]int
	slots     map[slot]int
	entries   []entry
}

// figure names one thing that is compared, as Difference does.
type figure struct{ subset, name string }

// slot is the counts of one label in a figure.
type slot struct {
	figure
	label string
}

type entry struct {
	system, document, slot int
	Counts
}

func newLedger() *ledger { return &ledger{documents: map[string]int{}, slots: map[slot]int{}} }

// numbered returns a key's number, which it gets when it is first seen.
func numbered[K comparable](numbers map[K]int, key K) int {
	if _, seen := numbers[key]; !seen {
		numbers[key] = len(numbers)
	}
	return numbers[key]
}

func (l *ledger) add(system int, docID string, at slot, counts Counts) {
	l.entries = append(l.entries, entry{system, numbered(l.documents, docID), numbered(l.slots, at), counts})
}

const countsInSlot = 3

func (l *ledger) run(system int) bootstrap.Run {
	run := make(bootstrap.Run, max(1, len(l.documents)))
	for i := range run {
		run[i] = make([]int, countsInSlot*len(l.slots))
	}
	for _, e := range l.entries {
		if e.system == system {
			copy(run[e.document][countsInSlot*e.slot:], []int{e.Right, e.System, e.Gold})
		}
	}
	return run
}

// labelMetric computes a figure from the counts of its labels.
type labelMetric struct {
	name string
	of   func(labels []Counts) Ratio
}

func (l *ledger) statistic(f figure, m labelMetric) bootstrap.Statistic {
	held := make([]bool, len(l.slots))
	for at, number := range l.slots {
		held[number] = at.figure == f
	}
	var starts []int
	for number := range held {
		if held[number] {
			starts = append(starts, countsInSlot*number)
		}
	}
	labels := make([]Counts, len(starts))
	return func(sums []int) float64 {
		for i, start := range starts {
			labels[i] = Counts{sums[start], sums[start+1], sums[start+2]}
		}
		return float64(m.of(labels))
	}
}

// micro takes a figure over all labels together.
func micro(name string, of func(Counts) Ratio) labelMetric {
	return labelMetric{name, func(labels []Counts) Ratio {
		var sum Counts
		for _, counts := range labels {
			sum.add(counts)
		}
		return of(sum)
	}}
}

// meanF1 is the mean over the labels that either side uses.
func meanF1(labels []Counts) Ratio {
	sum, used := Ratio(0), 0
	for _, counts := range labels {
		if counts != (Counts{}) {
			sum += counts.F1()
			used++
		}
	}
	if used == 0 {
		return 1
	}
	return sum / Ratio(used)
}

var (
	spanMetrics  = []labelMetric{micro("precision", Counts.Precision), micro("recall", Counts.Recall), micro("f1", Counts.F1)}
	labelMetrics = []labelMetric{micro("accuracy", Counts.Recall), {"macro_f1", meanF1}}
)
