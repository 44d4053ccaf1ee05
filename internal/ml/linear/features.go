// Package linear turns items into features and learns to choose among them.
//
// One model, the Net, serves every stage. It scores each class of each
// candidate: a classifier has one candidate, and a ranker has one class. Two
// learners make one: a linear SVM, and gradient descent with a hidden layer.
package linear

import (
	"fmt"
	"math/bits"
	"slices"
)

// Key is the hash of a word, tag, feature or any other symbol.
type Key = uint64

// Mix combines two keys. Models store the result, so it must never change.
func Mix(a, b Key) Key {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd6e8feb86659fd93)
	return high ^ low
}

// Name returns the key of a name.
func Name(name string) Key {
	key := Key(len(name))
	for ; len(name) > 8; name = name[8:] {
		key = Mix(key, Key(fourBytes(name))<<32|Key(fourBytes(name[4:])))
	}
	switch n := len(name); {
	case n >= 4:
		return Mix(key, Key(fourBytes(name))<<32|Key(fourBytes(name[n-4:])))
	case n > 0:
		return Mix(key, Key(name[0])<<16|Key(name[n/2])<<8|Key(name[n-1]))
	}
	return key
}

func fourBytes(s string) uint32 {
	_ = s[3]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

// Flag is the key of a yes or no.
func Flag(yes bool) Key {
	if yes {
		return 1
	}
	return 0
}

// Bucket is the key of a count or signed distance: exact up to 4, then two steps to each doubling.
func Bucket(n int) Key {
	switch {
	case n < 0:
		return ^Bucket(-n)
	case n <= 4:
		return Key(n)
	}
	width := bits.Len(uint(n))
	return Key(2*width + n>>(width-2)&1 - 1)
}

// Band is the key of a probability, in steps that are finer towards both ends.
func Band(p float32) Key {
	var band Key
	for _, edge := range [...]float32{0.01, 0.05, 0.15, 0.35, 0.65, 0.85, 0.95, 0.99} {
		band += Flag(p > edge)
	}
	return band
}

// Vector collects the features of one item.
type Vector struct {
	Sparse []Key     // features that are present
	Dense  []float32 // as many for every item

	group       Key
	denseGroups []denseGroup
}

// denseGroup is a run of dense features, which count as one template.
type denseGroup struct {
	name     string
	template Key
	end      int
}

// A feature's key keeps these bits of its template's, so that the learner can
// tell which features belong together.
const templateBits Key = 0xffff << 16

// family hashes a template's length and six of its letters. That has no branch
// and saves a tenth of parsing time; a test makes sure that it tells all templates apart.
func (v *Vector) family(t string) Key {
	n := uint(len(t))
	return Mix(v.group, Key(n)<<48|Key(t[0])<<40|Key(t[n/4])<<32|Key(t[n/2])<<24|Key(t[n*5/8])<<16|Key(t[n*3/4])<<8|Key(t[n-1]))
}

// Add adds the feature that a template makes of some values. Templates in
// different groups may share a name.
func (v *Vector) Add(template string, values ...Key) {
	family := v.family(template)
	key := family
	for _, value := range values {
		key = Mix(key, value)
	}
	v.Sparse = append(v.Sparse, key&^templateBits|family&templateBits)
}

// AddEach adds one feature for each value.
func (v *Vector) AddEach(template string, context Key, values []Key) {
	family := v.family(template)
	key := Mix(family, context)
	for _, value := range values {
		v.Sparse = append(v.Sparse, Mix(key, value)&^templateBits|family&templateBits)
	}
}

// Measure adds dense features, which should be of the order of 1.
func (v *Vector) Measure(values ...float32) { v.Dense = append(v.Dense, values...) }

// Group is a named set of features of a T. It is defined once, and training,
// parsing and ablation all find it by its name.
type Group[T any] struct {
	Name    string
	Extract func(*Vector, T)
}

// Groups is a list of feature groups.
type Groups[T any] []Group[T]

// Names lists the groups' names.
func (groups Groups[T]) Names() []string {
	names := make([]string, len(groups))
	for i, g := range groups {
		names[i] = g.Name
	}
	return names
}

// Select returns the named groups, in the order of the names.
func (groups Groups[T]) Select(names []string) (Groups[T], error) {
	selected := make(Groups[T], len(names))
	for i, name := range names {
		found := slices.IndexFunc(groups, func(g Group[T]) bool { return g.Name == name })
		if found < 0 {
			return nil, fmt.Errorf("unknown feature group %q: this version has %v", name, groups.Names())
		}
		selected[i] = groups[found]
	}
	return selected, nil
}

// Extract replaces the content of v with the item's features.
func (groups Groups[T]) Extract(v *Vector, item T) {
	v.Sparse, v.Dense, v.denseGroups = v.Sparse[:0], v.Dense[:0], v.denseGroups[:0]
	for _, g := range groups {
		v.group = Name(g.Name)
		g.Extract(v, item)
		v.denseGroups = append(v.denseGroups, denseGroup{g.Name, v.group & templateBits, len(v.Dense)})
	}
}
