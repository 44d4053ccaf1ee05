package brown

import "math"

// shortlist is the classes whose exact gain is worth computing for one word.
type shortlist [16]uint32

// The screen adds four 16-bit numbers at a time, in the lanes of one uint64.
const (
	lanes, laneBits = 4, 16
	laneMask        = 1<<laneBits - 1
	stepsPerNat     = 4
	highestLevel    = 24 * stepsPerNat // above the slope of n log n for any uint32
	mostWeight      = laneMask / highestLevel
)

// screen ranks all classes for a word by a linear estimate of the gain, which
// is many times cheaper than the gain itself.
type screen struct {
	*bigrams
	width  int               // of a row of slopes
	slopes [sides][][]uint64 // by neighbouring class, then by candidate: what one more pair would gain
	costs  []float32         // by candidate: what one more token would cost
}

func newScreen(b *bigrams) *screen {
	s := &screen{bigrams: b, width: (b.classes + lanes - 1) / lanes, costs: make([]float32, b.classes)}
	for side := range sides {
		for neighbour := range b.sizes {
			s.slopes[side] = append(s.slopes[side], make([]uint64, s.width))
			for class := range b.classes {
				s.update(side, uint32(class), uint32(neighbour))
			}
		}
	}
	for class := range b.classes {
		s.refresh(&context{}, uint32(class))
	}
	return s
}

func (s *screen) slope(n uint32) float64 { return stepsPerNat * s.pooled(n, 1) }

func (s *screen) update(side int, class, neighbour uint32) {
	if int(class) < s.classes {
		level := uint64(s.slope(s.rows[side][class][neighbour]) + 0.5)
		cell, shift := &s.slopes[side][neighbour][class/lanes], class%lanes*laneBits
		*cell = *cell&^(laneMask<<shift) | level<<shift
	}
}

// refresh follows the counts of a class that a word has joined or left.
func (s *screen) refresh(c *context, class uint32) {
	if int(class) < s.classes {
		s.costs[class] = float32(s.slope(s.sizes[class]))
	}
	for side := range sides {
		for _, t := range c.beside[side] {
			s.update(side, class, t.id)
			s.update(1-side, t.id, class)
		}
	}
}

// likeliest returns the classes with the highest estimates. Sums is scratch space.
func (s *screen) likeliest(c *context, sums []uint64) (best shortlist) {
	clear(sums)
	// A common word's counts are scaled down to fit the lanes, carrying the remainders along.
	scale := min(1, mostWeight/(sides*float64(c.count)))
	var owed float64
	var total uint64
	for side := range sides {
		for _, t := range c.beside[side] {
			owed += scale * float64(t.count)
			if weight := uint64(owed); weight > 0 {
				addScaled(sums, s.slopes[side][t.id], weight)
				owed, total = owed-float64(weight), total+weight
			}
		}
	}
	var estimates [len(best)]float32
	for i := range estimates {
		estimates[i] = -math.MaxFloat32
	}
	for class, cost := range s.costs {
		estimate := float32(uint16(sums[class/lanes]>>(class%lanes*laneBits))) - float32(total)*cost
		i := len(best) - 1
		if estimate <= estimates[i] {
			continue
		}
		for ; i > 0 && estimate > estimates[i-1]; i-- {
			best[i], estimates[i] = best[i-1], estimates[i-1]
		}
		best[i], estimates[i] = uint32(class), estimate
	}
	return best
}

func addScaled(sums, row []uint64, weight uint64) {
	for ; len(sums) >= 4 && len(row) >= 4; sums, row = sums[4:], row[4:] {
		sums[0] += weight * row[0]
		sums[1] += weight * row[1]
		sums[2] += weight * row[2]
		sums[3] += weight * row[3]
	}
	for i, levels := range row {
		sums[i] += weight * levels
	}
}
