// Package bootstrap estimates how figures vary by drawing documents with replacement.
package bootstrap

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// Run is what one run of a system did: for each document, counts that add up over documents.
type Run [][]int

// Statistic computes a figure from summed counts.
type Statistic func(sums []int) float64

// Estimate is a figure, and its value in each sample.
type Estimate struct {
	Value   float64
	samples []float64
}

// Draw estimates each statistic's mean over the runs of one system. With several
// runs, each sample draws runs as well, so that their spread counts too.
// Equal seeds and sizes give equal draws, which pairs the estimates of two systems.
func Draw(samples int, seed uint64, runs []Run, statistics ...Statistic) []Estimate {
	estimates := make([]Estimate, len(statistics))
	documents, sums := make([]int, len(runs[0])), []int(nil)
	add := func(run Run, to func(*Estimate) *float64) {
		sums = run.sum(sums, documents)
		for i, statistic := range statistics {
			*to(&estimates[i]) += statistic(sums) / float64(len(runs))
		}
	}
	for i := range documents {
		documents[i] = 1
	}
	for _, run := range runs {
		add(run, func(e *Estimate) *float64 { return &e.Value })
	}
	for i := range estimates {
		estimates[i].samples = make([]float64, samples)
	}
	ofDocuments, ofRuns := rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, 1))
	for sample := range samples {
		clear(documents)
		for range documents {
			documents[ofDocuments.IntN(len(documents))]++
		}
		for range runs {
			add(runs[ofRuns.IntN(len(runs))], func(e *Estimate) *float64 { return &e.samples[sample] })
		}
	}
	return estimates
}

// sum adds up the documents, each so many times, in the room that sums has.
func (r Run) sum(sums, times []int) []int {
	sums = append(sums[:0], make([]int, len(r[0]))...)
	for document, n := range times {
		if n == 0 {
			continue
		}
		for i, count := range r[document] {
			sums[i] += n * count
		}
	}
	return sums
}

// Minus returns the paired difference.
func (e Estimate) Minus(other Estimate) Estimate {
	difference := Estimate{e.Value - other.Value, make([]float64, len(e.samples))}
	for i := range e.samples {
		difference.samples[i] = e.samples[i] - other.samples[i]
	}
	return difference
}

// Interval returns the middle 95% of the samples.
func (e Estimate) Interval() (low, high float64) {
	sorted := slices.Sorted(slices.Values(e.samples))
	tail := len(sorted) / 40
	return sorted[tail], sorted[len(sorted)-1-tail]
}

// P is the two-sided p-value of a difference. It centres the samples on 0, as the
// null hypothesis has them, and counts those at least as far out as the value.
func (e Estimate) P() float64 {
	const roundingError = 1e-12
	extreme := 1
	for _, sample := range e.samples {
		if math.Abs(sample-e.Value) >= math.Abs(e.Value)-roundingError {
			extreme++
		}
	}
	return float64(extreme) / float64(len(e.samples)+1)
}

// Holm corrects a family of p-values for their number, by Holm's step-down method.
func Holm(p []float64) []float64 {
	order := make([]int, len(p))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(p[a], p[b]) })
	corrected, highest := make([]float64, len(p)), 0.0
	for rank, i := range order {
		highest = max(highest, min(1, float64(len(p)-rank)*p[i]))
		corrected[i] = highest
	}
	return corrected
}
