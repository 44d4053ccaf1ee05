package lexical

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"
	"strconv"

	"github.com/hence/hence/internal/hashtable"
)

// Path is a node of the cluster hierarchy: a 1, then one bit for each turn
// from the root. No node is 0, so 0 can stand for a word without a cluster.
type Path uint64

// Root is the top of the hierarchy.
const Root Path = 1

// MaxDepth is the most turns in a Path.
const MaxDepth = 63

// Depth returns the number of turns.
func (p Path) Depth() int { return max(bits.Len64(uint64(p))-1, 0) }

// Prefix returns the ancestor after so many turns, or p if it has fewer.
func (p Path) Prefix(turns int) Path { return p >> max(p.Depth()-turns, 0) }

// String returns the turns as a cluster file has them.
func (p Path) String() string { return strconv.FormatUint(uint64(p), 2)[1:] }

// Member is one word of a cluster.
type Member struct {
	Path  Path
	Word  string
	Count int // occurrences in the corpus, or 0 if unknown
}

// Clusters maps words to the leaves of a binary hierarchy. The zero value is empty.
type Clusters struct {
	classOf hashtable.Table
	paths   []Path // of each class
	splits  []Path // the forks of the hierarchy, last merged first
}

// NewClusters indexes up to MaxWords members. Of words with one normal form, the first counts.
func NewClusters(members []Member) Clusters {
	c := Clusters{classOf: hashtable.New(len(members))}
	classes := map[Path]int{}
	for _, m := range members {
		class, seen := classes[m.Path]
		if !seen {
			class, classes[m.Path] = len(c.paths), len(c.paths)
			c.paths = append(c.paths, m.Path)
		}
		c.classOf.Add(uint64(KeyOf(m.Word)), class)
	}
	c.splits = splitOrder(c.paths)
	return c
}

// Cluster returns a word's cluster, or 0 and false. Letter case matters.
func (c *Clusters) Cluster(key Key) (Path, bool) {
	if class, ok := c.classOf.Find(uint64(key), len(c.paths)); ok {
		return c.paths[class], true
	}
	return 0, false
}

// Classes returns the number of clusters.
func (c *Clusters) Classes() int { return len(slices.Compact(slices.Sorted(slices.Values(c.paths)))) }

// ClusteredWords returns the number of words that have a cluster.
func (c *Clusters) ClusteredWords() int { return c.classOf.Len() }

// Cut returns the same words in at most so many classes: the hierarchy as it
// was before its last merges. Where the order of merges is unknown, as in files
// that hence did not write, the forks with the most classes below count as the last.
func (c *Clusters) Cut(classes int) Clusters {
	kept := min(max(classes-1, 0), len(c.splits))
	merged := map[Path]bool{}
	for _, fork := range c.splits[kept:] {
		merged[fork] = true
	}
	cut := Clusters{c.classOf, slices.Clone(c.paths), c.splits[:kept]}
	for class, path := range c.paths {
		for node := path; node != 0; node >>= 1 {
			if merged[node] {
				cut.paths[class] = node
			}
		}
	}
	return cut
}

// splitOrder lists the forks above the given leaves, parents first.
//
// A cluster file has no field for the order of merges, so brown.Induce puts it in the
// order of the lines: each class leaves the earlier ones at the next fork to undo.
func splitOrder(leaves []Path) []Path {
	var forks []Path
	leavesBelow := map[Path]int{}
	for _, leaf := range leaves {
		met := false
		for node := leaf; node != 0; node >>= 1 {
			if !met && leavesBelow[node] > 0 {
				met, forks = true, append(forks, node)
			}
			leavesBelow[node]++
		}
	}
	position := map[Path]int{}
	for i, fork := range forks {
		position[fork] = i
	}
	for i, fork := range forks {
		for above := fork >> 1; above != 0; above >>= 1 {
			if position[above] > i {
				return slices.SortedFunc(maps.Keys(position), func(a, b Path) int {
					return cmp.Or(leavesBelow[b]-leavesBelow[a], cmp.Compare(a, b))
				})
			}
		}
	}
	return forks
}
