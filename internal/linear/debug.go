package linear

import (
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/hence/hence/internal/vec"
)

func Debug(set *Set, o []outcome, sharp float32, n *Net) {
	if os.Getenv("DBG") == "" {
		return
	}
	right, c := 0, 0
	for _, e := range set.examples {
		c += len(e.candidates)
	}
	for _, x := range o {
		if slices.Contains(x.gold, vec.ArgMax(x.scores)) {
			right++
		}
	}
	fmt.Fprintf(os.Stderr, "  n=%d cands=%d cls=%d acc=%.2f loss=%.4f sharp=%.2f feats=%d/%d KB=%d\n", len(o), c, set.classes, 100*float64(right)/float64(len(o)), logLoss(o, 1, float64(sharp))/float64(len(o)), sharp, n.featureSize, len(set.features), len(n.rows)/1000)
}

func Env(name string, d float64) float64 {
	if v, err := strconv.ParseFloat(os.Getenv(name), 64); err == nil {
		return v
	}
	return d
}
