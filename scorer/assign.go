package scorer

import "container/heap"

const unassigned = -1

type edge struct {
	column int
	weight int64
}

// assign gives each row one of its columns, or unassigned, for the greatest
// total weight. It adds one row at a time along a shortest augmenting path, so
// it visits only the rows that compete with that one.
func assign(edges [][]edge, columns int) []int {
	// Row r stays unassigned by taking column columns+r, which is its own and weighs nothing.
	s := assignment{
		columnOf: make([]int, len(edges)),
		rowPrice: make([]int64, len(edges)),
		columns:  make([]column, columns+len(edges)),
		edges:    edges,
		spare:    columns,
	}
	for c := range s.columns {
		s.columns[c] = column{row: unassigned, seenBy: unassigned}
	}
	for row := range edges {
		s.add(row)
	}
	for row, c := range s.columnOf {
		if c >= columns {
			s.columnOf[row] = unassigned
		}
	}
	return s.columnOf
}

// assignment keeps prices such that rowPrice + price ≥ weight on every edge of
// an added row, with equality on the assigned ones.
type assignment struct {
	edges    [][]edge
	spare    int
	columnOf []int
	rowPrice []int64
	columns  []column
	queue    queue
}

type column struct {
	row   int
	price int64

	// The search for the row seenBy reached this column from the row from.
	seenBy, from int
	distance     int64
}

func (s *assignment) add(start int) {
	s.queue = s.queue[:0]
	s.reach(start, start, 0)
	var settled []int
	for {
		next := heap.Pop(&s.queue).(step)
		c := &s.columns[next.column]
		switch {
		case next.distance > c.distance:
		case c.row != unassigned:
			settled = append(settled, next.column)
			s.reach(start, c.row, c.distance)
		default:
			s.rowPrice[start] -= c.distance
			for _, i := range settled {
				slack := c.distance - s.columns[i].distance
				s.columns[i].price += slack
				s.rowPrice[s.columns[i].row] -= slack
			}
			s.augment(start, next.column)
			return
		}
	}
}

// reach offers the search the columns of a row that lies at the given distance.
func (s *assignment) reach(start, row int, distance int64) {
	offer := func(e edge) {
		c := &s.columns[e.column]
		if d := distance + s.rowPrice[row] + c.price - e.weight; c.seenBy != start || d < c.distance {
			c.seenBy, c.from, c.distance = start, row, d
			heap.Push(&s.queue, step{d, c.row != unassigned, e.column})
		}
	}
	for _, e := range s.edges[row] {
		offer(e)
	}
	offer(edge{column: s.spare + row})
}

func (s *assignment) augment(start, free int) {
	for {
		row := s.columns[free].from
		s.columns[free].row = row
		s.columnOf[row], free = free, s.columnOf[row]
		if row == start {
			return
		}
	}
}

type step struct {
	distance int64
	taken    bool
	column   int
}

// queue puts free columns first among equals, which ends a search among duplicates at once.
type queue []step

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(x any)   { *q = append(*q, x.(step)) }

func (q queue) Less(i, j int) bool {
	switch a, b := q[i], q[j]; {
	case a.distance != b.distance:
		return a.distance < b.distance
	case a.taken != b.taken:
		return b.taken
	default:
		return a.column < b.column
	}
}

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
