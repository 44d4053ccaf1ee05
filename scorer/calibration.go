package scorer

import "math"

const calibrationBins = 10

// Calibration compares the system's confidence with how often it is right under the parser figure.
type Calibration struct {
	Error     Ratio `json:"ece"`       // the mean gap between the two, weighted by the size of each bin
	Relations int   `json:"relations"` // those that have a confidence
	Bins      []Bin `json:"bins"`      // those that hold a relation
}

// Bin holds the relations whose confidence is above From and at most To.
type Bin struct {
	From       Ratio `json:"from"`
	To         Ratio `json:"to"`
	Relations  int   `json:"relations"`
	Confidence Ratio `json:"confidence"` // the mean
	Right      Ratio `json:"right"`      // the share
}

func calibrate(documents []document, right map[*item]bool) *Calibration {
	var bins [calibrationBins]Bin
	var c Calibration
	for _, d := range documents {
		for _, it := range d.system {
			confidence := it.relation.Confidence
			if confidence > 1 {
				return nil // scores of some other kind, not probabilities
			}
			if confidence > 0 {
				bin := &bins[int(math.Ceil(confidence*calibrationBins))-1]
				bin.Relations++
				bin.Confidence += Ratio(confidence)
				bin.Right += Ratio(one(right[it]))
				c.Relations++
			}
		}
	}
	if c.Relations == 0 {
		return nil
	}
	for i, sums := range bins {
		if n := Ratio(sums.Relations); n > 0 {
			c.Error += Ratio(math.Abs(float64(sums.Confidence-sums.Right))) / Ratio(c.Relations)
			c.Bins = append(c.Bins, Bin{share(i, calibrationBins), share(i+1, calibrationBins), sums.Relations, sums.Confidence / n, sums.Right / n})
		}
	}
	return &c
}
