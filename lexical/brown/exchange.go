package brown

import "math"

// exchange moves each word in turn to the class where the likelihood is highest.
type exchange struct {
	*graph
	*bigrams
	classOf []uint32
	screen  *screen
}

// newExchange gives the commonest words a class each. The others wait among the rare words.
func newExchange(g *graph, classes int) *exchange {
	e := &exchange{graph: g, bigrams: newBigrams(classes), classOf: make([]uint32, len(g.counts))}
	for word := range e.classOf {
		e.classOf[word] = uint32(min(word, classes))
	}
	e.classOf[len(e.classOf)-1]++ // the edge
	for word, class := range e.classOf {
		e.sizes[class] += g.counts[word]
		for side := range sides {
			for _, n := range g.neighbours[word][side] {
				e.rows[side][class][e.classOf[n.id]] += n.count
			}
		}
	}
	e.screen = newScreen(e.bigrams)
	return e
}

// context is the classes beside one word. Its pairs with itself are kept apart.
type context struct {
	count, self uint32
	beside      [sides][]tally
	byClass     [sides][]uint32
}

func (e *exchange) newContext() *context {
	return &context{byClass: [sides][]uint32{make([]uint32, len(e.sizes)), make([]uint32, len(e.sizes))}}
}

func (e *exchange) gather(c *context, word int) {
	c.count, c.self = e.counts[word], 0
	for side := range sides {
		beside, byClass := c.beside[side], c.byClass[side]
		for _, t := range beside {
			byClass[t.id] = 0
		}
		beside = beside[:0]
		for _, n := range e.neighbours[word][side] {
			if int(n.id) == word {
				c.self = n.count
				continue
			}
			class := e.classOf[n.id]
			if byClass[class] == 0 {
				beside = append(beside, tally{id: class})
			}
			byClass[class] += n.count
		}
		for i := range beside {
			beside[i].count = byClass[beside[i].id]
		}
		c.beside[side] = beside
	}
}

// run stops early once a pass moves hardly any word. Words are screened in
// parallel, a batch at a time, and moved in order, so threads change nothing.
func (e *exchange) run(passes int, progress func(done, total int)) {
	const batchSize, settled = 256, 500
	passes = max(passes, 1)
	total := passes * len(e.words)
	shortlists := make([]shortlist, batchSize)
	c := e.newContext()
	for pass := range passes {
		moved := 0
		for start := 0; start < len(e.words); start += batchSize {
			progress(pass*len(e.words)+start, total)
			batch := shortlists[:min(batchSize, len(e.words)-start)]
			inParallel(func(first, step int) {
				c, sums := e.newContext(), make([]uint64, e.screen.width)
				for i := first; i < len(batch); i += step {
					e.gather(c, start+i)
					batch[i] = e.screen.likeliest(c, sums)
				}
			})
			for i := range batch {
				if e.place(c, start+i, &batch[i]) {
					moved++
				}
			}
		}
		if moved*settled < len(e.words) {
			break
		}
	}
	progress(total, total)
}

// place puts a word in the best of its candidates, and reports whether it moved.
func (e *exchange) place(c *context, word int, candidates *shortlist) bool {
	const margin = 1e-6 // above rounding error, so that ties stay put
	old := e.classOf[word]
	waiting := int(old) == e.classes
	if !waiting && e.sizes[old] == e.counts[word] {
		return false // a class never empties
	}
	e.gather(c, word)
	e.shift(c, old, remove)
	best, bestGain := old, math.Inf(-1)
	if !waiting {
		bestGain = e.gain(c, old) + margin
	}
	for _, class := range candidates {
		if gain := e.gain(c, class); gain > bestGain {
			best, bestGain = class, gain
		}
	}
	e.shift(c, best, insert)
	if best == old {
		return false
	}
	e.classOf[word] = best
	e.screen.refresh(c, old)
	e.screen.refresh(c, best)
	return true
}

// Factors for shift. Counts wrap around, so the largest number is minus one.
const (
	insert uint32 = 1
	remove uint32 = math.MaxUint32
)

// shift adds a word's counts to a class, or takes them away.
func (e *exchange) shift(c *context, class, factor uint32) {
	e.sizes[class] += factor * c.count
	for side := range sides {
		row, transposed := e.rows[side][class], e.rows[1-side]
		row[class] += factor * c.self
		for _, t := range c.beside[side] {
			row[t.id] += factor * t.count
			transposed[t.id][class] += factor * t.count
		}
	}
}

// gain is the change in log likelihood when a word, standing as a class of its own, joins a class.
func (e *exchange) gain(c *context, class uint32) float64 {
	gain := -2 * e.pooled(e.sizes[class], c.count)
	for side := range sides {
		gain += e.pooledRows(c.beside[side], e.rows[side][class])
	}
	inner, before, after := e.rows[following][class][class], c.byClass[preceding][class], c.byClass[following][class]
	gain += e.pooled(before, c.self) + e.pooled(after, c.self) // the word's own row and column
	return gain + e.cornerGain(inner, before, after, c.self)
}
