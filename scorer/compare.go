package scorer

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hence/hence/data"
)

// Bootstrap sets the resampling. The same values give the same result.
type Bootstrap struct {
	Samples int // DefaultSamples when 0
	Seed    uint64
}

// The usual and the greatest number of bootstrap samples.
const (
	DefaultSamples = 10_000
	MaxSamples     = 200_000
)

// fewDocuments is the size under which bootstrap intervals come out too narrow.
const fewDocuments = 10

// Comparison holds the differences between two systems.
type Comparison struct {
	Measure
	Documents   int          `json:"documents"`
	Samples     int          `json:"samples"`
	Seed        uint64       `json:"seed"`
	Differences []Difference `json:"differences"`
}

// Difference compares one figure.
type Difference struct {
	Subset     string `json:"subset"`  // one of SubsetNames
	Figure     string `json:"figure"`  // one of FigureNames
	Metric     string `json:"measure"` // precision, recall or f1
	A          Ratio  `json:"a"`
	B          Ratio  `json:"b"`
	Difference Ratio  `json:"difference"` // B − A

	*Significance // nil when there is only one document to resample
}

// Significance is the outcome of a paired bootstrap.
type Significance struct {
	Low  Ratio   `json:"low"` // the 95% percentile interval of the difference
	High Ratio   `json:"high"`
	P    float64 `json:"p"` // two-sided
}

// paired holds the counts of one figure for systems A and B.
type paired [2]Counts

func (p paired) difference(m metric) float64 { return float64(m.of(p[1]) - m.of(p[0])) }

// Compare scores two systems and tests each difference by a paired bootstrap over documents.
func Compare(gold, a, b []data.Relation, options Options, bootstrap Bootstrap) (*Comparison, error) {
	bootstrap.Samples = cmp.Or(bootstrap.Samples, DefaultSamples)
	if bootstrap.Samples < 1 || bootstrap.Samples > MaxSamples {
		return nil, fmt.Errorf("%d samples: use 1 to %d", bootstrap.Samples, MaxSamples)
	}
	results, err := scoreEach(gold, [][]data.Relation{a, b}, options)
	if err != nil {
		return nil, err
	}
	c := &Comparison{Measure: results[0].Measure, Samples: bootstrap.Samples, Seed: bootstrap.Seed}
	for s, subsetName := range SubsetNames {
		for f, figureName := range FigureNames {
			if !HasFigure(s, f) {
				continue
			}
			documents, total := pairDocuments(results, s, f)
			samples := bootstrap.resample(documents)
			c.Documents = len(documents)
			for _, m := range metrics {
				d := Difference{subsetName, figureName, m.name, m.of(total[0]), m.of(total[1]), Ratio(total.difference(m)), nil}
				if len(documents) > 1 {
					d.Significance = significance(samples, m, total.difference(m))
				}
				c.Differences = append(c.Differences, d)
			}
		}
	}
	if c.Documents < fewDocuments {
		options.warnf("the bootstrap needs at least %d documents to be trusted, and has %d", fewDocuments, c.Documents)
	}
	return c, nil
}

// pairDocuments returns one figure's counts for each document that any side has, and their sum.
func pairDocuments(results []*Result, subset, figure int) (documents []paired, total paired) {
	index := map[string]int{}
	for side, result := range results {
		for i := range result.Documents {
			d := &result.Documents[i]
			if _, ok := index[d.Name]; !ok {
				index[d.Name] = len(documents)
				documents = append(documents, paired{})
			}
			documents[index[d.Name]][side] = *d.Subsets()[subset].Each()[figure]
		}
		total[side] = *result.Subsets()[subset].Each()[figure]
	}
	return documents, total
}

// resample draws documents with replacement: the same ones for both systems, and for every figure.
func (b Bootstrap) resample(documents []paired) []paired {
	random := rand.New(rand.NewPCG(b.Seed, 0))
	samples := make([]paired, b.Samples)
	for i := range samples {
		for range documents {
			drawn := &documents[random.IntN(len(documents))]
			samples[i][0].add(drawn[0])
			samples[i][1].add(drawn[1])
		}
	}
	return samples
}

// significance centres the resampled differences on 0, as the null hypothesis
// has them, and counts those at least as far out as the observed one.
func significance(samples []paired, m metric, observed float64) *Significance {
	const roundingError = 1e-12
	differences, extreme := make([]float64, len(samples)), 0
	for i, sample := range samples {
		differences[i] = sample.difference(m)
		extreme += one(math.Abs(differences[i]-observed) >= math.Abs(observed)-roundingError)
	}
	slices.Sort(differences)
	tail := len(samples) / 40
	return &Significance{Ratio(differences[tail]), Ratio(differences[len(samples)-1-tail]), float64(extreme+1) / float64(len(samples)+1)}
}
