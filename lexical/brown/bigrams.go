package brown

import "math"

// bigrams counts neighbouring classes. Up to a constant, the corpus's log
// likelihood is the sum of n log n over the pairs, less twice that over the sizes.
type bigrams struct {
	classes int               // not counting the fixed ones, which come last
	rows    [sides][][]uint32 // rows[following][a][b] = rows[preceding][b][a]: b follows a
	sizes   []uint32
	table   *[1 << 16]float64 // n log n
}

func newBigrams(classes int) *bigrams {
	b := &bigrams{classes: classes, sizes: make([]uint32, classes+fixedClasses), table: new([1 << 16]float64)}
	for side := range sides {
		for range b.sizes {
			b.rows[side] = append(b.rows[side], make([]uint32, len(b.sizes)))
		}
	}
	for n := 1; n < len(b.table); n++ {
		b.table[n] = computeNLogN(uint32(n))
	}
	return b
}

func computeNLogN(n uint32) float64 { return float64(n) * math.Log(float64(n)) }

func (b *bigrams) nLogN(n uint32) float64 {
	if n < uint32(len(b.table)) {
		return b.table[n]
	}
	return computeNLogN(n)
}

// pooled is what n log n gains when two counts become one.
func (b *bigrams) pooled(x, y uint32) float64 {
	if sum := x + y; sum < uint32(len(b.table)) {
		return b.table[sum] - b.table[uint16(x)] - b.table[uint16(y)]
	}
	return b.nLogN(x+y) - b.nLogN(x) - b.nLogN(y)
}

// cornerGain corrects a sum of pooled counts, row with row and column with column,
// for the four cells where x and y meet, which all become one cell.
func (b *bigrams) cornerGain(xx, xy, yx, yy uint32) float64 {
	return b.pooled(xx+xy, yx+yy) - b.pooled(xx, yx) - b.pooled(xy, yy)
}

// pooledRows sums pooled over a sparse row and a dense one.
func (b *bigrams) pooledRows(sparse []tally, dense []uint32) (gain float64) {
	table := b.table
	for _, t := range sparse {
		// Most of the time goes here, and the compiler does not inline pooled.
		if x, y := t.count, dense[t.id]; x+y < uint32(len(table)) {
			gain += table[x+y] - table[uint16(x)] - table[uint16(y)]
		} else {
			gain += b.pooled(x, y)
		}
	}
	return gain
}
