package subword

// candidate is a possible merge. Candidates sort by rank, then by position.
type candidate int64

func newCandidate(rank, position int32) candidate { return candidate(rank)<<32 | candidate(position) }

func (c candidate) rank() int32     { return int32(c >> 32) }
func (c candidate) position() int32 { return int32(c) }

// mergeQueue is a binary heap with the least candidate first. container/heap would allocate for every word.
type mergeQueue []candidate

func (q mergeQueue) push(c candidate) mergeQueue {
	q = append(q, c)
	for at := len(q) - 1; at > 0; {
		parent := (at - 1) / 2
		if q[parent] <= q[at] {
			break
		}
		q[parent], q[at] = q[at], q[parent]
		at = parent
	}
	return q
}

func (q mergeQueue) pop() (candidate, mergeQueue) {
	least := q[0]
	q[0] = q[len(q)-1]
	q = q[:len(q)-1]
	for at, child := 0, 1; child < len(q); at, child = child, 2*child+1 {
		if child+1 < len(q) && q[child+1] < q[child] {
			child++
		}
		if q[at] <= q[child] {
			break
		}
		q[at], q[child] = q[child], q[at]
	}
	return least, q
}
