package brown

import (
	"math"
	"slices"

	"github.com/hence/hence/lexical"
)

// merger joins classes two at a time. A merged class goes by the number of its larger half.
type merger struct {
	*bigrams
	alive   []int       // ascending
	gains   [][]float64 // gains[a][b], b < a: the change in log likelihood if they merge
	heights []int
}

type leaf struct {
	class int
	path  lexical.Path
}

// mergeAll uses up the counts to build the tree. It returns the leaves in the
// order in which they part from the others when the merges are undone.
func mergeAll(b *bigrams, progress func(done, total int)) []leaf {
	m := newMerger(b)
	var merges [][2]int
	for len(m.alive) > 1 {
		kept, gone := m.next()
		if m.sizes[gone] > m.sizes[kept] {
			kept, gone = gone, kept
		}
		m.merge(kept, gone)
		merges = append(merges, [2]int{kept, gone})
		progress(len(merges), b.classes-1)
	}
	leaves := []leaf{{m.alive[0], lexical.Root}}
	position := make([]int, b.classes)
	for _, merge := range slices.Backward(merges) {
		kept := &leaves[position[merge[0]]]
		kept.path <<= 1
		position[merge[1]] = len(leaves)
		leaves = append(leaves, leaf{merge[1], kept.path | 1})
	}
	return leaves
}

func newMerger(b *bigrams) *merger {
	m := &merger{bigrams: b, heights: make([]int, b.classes)}
	for class := range b.classes {
		m.gains = append(m.gains, make([]float64, class))
		m.measure(class, m.alive)
		m.alive = append(m.alive, class)
	}
	return m
}

func (m *merger) gain(a, b int) *float64 { return &m.gains[max(a, b)][min(a, b)] }

// measure computes afresh the gain of merging a class with each of the others.
func (m *merger) measure(a int, others []int) {
	var beside [sides][]tally
	for side := range sides {
		for class, count := range m.rows[side][a] {
			if count > 0 {
				beside[side] = append(beside[side], tally{uint32(class), count})
			}
		}
	}
	pairs := m.rows[following]
	inParallel(func(first, step int) {
		for i := first; i < len(others); i += step {
			if b := others[i]; b != a {
				*m.gain(a, b) = m.pooledRows(beside[following], pairs[b]) + m.pooledRows(beside[preceding], m.rows[preceding][b]) +
					m.cornerGain(pairs[a][a], pairs[a][b], pairs[b][a], pairs[b][b]) - 2*m.pooled(m.sizes[a], m.sizes[b])
			}
		}
	})
}

// next chooses the merge that loses least, unless paths would grow too long for a Path.
func (m *merger) next() (a, b int) {
	const tallest = lexical.MaxDepth - 14 // room to join MaxClasses trees, lowest first
	best := math.Inf(-1)
	for i, x := range m.alive {
		row := m.gains[x]
		for _, y := range m.alive[:i] {
			if row[y] > best {
				a, b, best = y, x, row[y]
			}
		}
	}
	if max(m.heights[a], m.heights[b]) < tallest {
		return a, b
	}
	lowest := slices.SortedStableFunc(slices.Values(m.alive), func(x, y int) int { return m.heights[x] - m.heights[y] })
	return lowest[0], lowest[1]
}

func (m *merger) merge(kept, gone int) {
	m.alive = slices.DeleteFunc(m.alive, func(class int) bool { return class == gone })
	for side := range sides {
		m.adjust(m.rows[side][kept], m.rows[side][gone])
	}
	for side := range sides {
		rows := m.rows[side]
		for class, count := range rows[gone] {
			rows[kept][class] += count
		}
		for _, row := range rows {
			row[kept], row[gone] = row[kept]+row[gone], 0
		}
	}
	m.sizes[kept] += m.sizes[gone]
	m.heights[kept] = max(m.heights[kept], m.heights[gone]) + 1
	m.measure(kept, m.alive)
}

// adjust updates the gains of all other pairs for two of their contexts becoming
// one. A pair is unaffected unless one of them was seen beside the class that goes.
func (m *merger) adjust(kept, gone []uint32) {
	var both, keptOnly []int
	for _, class := range m.alive {
		if gone[class] > 0 {
			both = append(both, class)
		} else if kept[class] > 0 {
			keptOnly = append(keptOnly, class)
		}
	}
	inParallel(func(first, step int) {
		for i := first; i < len(both); i += step {
			a := both[i]
			for _, b := range both[:i] {
				m.gains[a][b] += m.pooled(kept[a]+gone[a], kept[b]+gone[b]) - m.pooled(kept[a], kept[b]) - m.pooled(gone[a], gone[b])
			}
			for _, b := range keptOnly {
				*m.gain(a, b) += m.pooled(kept[a]+gone[a], kept[b]) - m.pooled(kept[a], kept[b])
			}
		}
	})
}
