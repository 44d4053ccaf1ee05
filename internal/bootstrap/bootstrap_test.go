package bootstrap

import (
	"fmt"
	"slices"
	"testing"
)

func ExampleHolm() {
	fmt.Printf("%.2f\n", Holm([]float64{0.04, 0.01, 0.03, 0.6}))
	// Output: [0.09 0.04 0.09 0.60]
}

func TestRunsThatDisagreeAreNoEvidence(t *testing.T) {
	gain := func(n int) Run { return slices.Repeat(Run{{n}}, 20) }
	p := func(runs ...Run) float64 {
		return Draw(1000, 1, runs, func(sums []int) float64 { return float64(sums[0]) })[0].P()
	}
	if agree, disagree := p(gain(3), gain(2), gain(3)), p(gain(3), gain(-2), gain(0)); agree > 0.01 || disagree < 0.5 {
		t.Errorf("p is %v for runs that agree, and %v for others", agree, disagree)
	}
}
