package subword

import "sort"

// traits say how the reference treats a character. They come from the reference itself and not from package unicode,
// which follows another version of the standard, and a new one with some releases of Go.
type traits uint8

// The lowest bits hold a class. Byte-level BPE never merges across two classes.
const (
	other traits = iota
	letter
	number
	space
	classBits = 3
)

// The rest are for WordPiece.
const (
	control traits = 4 << iota
	chinese
	punctuation
	composed  // it has a canonical decomposition
	accent    // it is a non-spacing mark
	combining // decomposition sorts it among its neighbours
)

func (t traits) class() traits        { return t & classBits }
func (t traits) has(flag traits) bool { return t&flag != 0 }

// run describes the characters from first up to the next run.
type run struct {
	first   rune
	traits  traits
	toLower rune // to be added to the character
}

var latin1 = func() (table [256]run) {
	for r := range table {
		table[r] = searchRuns(rune(r))
	}
	return table
}()

func runOf(r rune) run {
	if int(r) < len(latin1) {
		return latin1[r]
	}
	return searchRuns(r)
}

func searchRuns(r rune) run {
	next := sort.Search(len(runs), func(i int) bool { return runs[i].first > r })
	return runs[next-1]
}

func traitsOf(r rune) traits { return runOf(r).traits }
