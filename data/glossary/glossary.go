// Package glossary says what the senses, the relation types and the parts of a
// relation mean. The command, the manual and the viewer all take their words from it.
package glossary

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/hence/hence/data"
)

// Definition explains a sense.
type Definition struct {
	Sense   data.Sense `json:"sense"`
	Meaning string     `json:"meaning"`
	Arg1    string     `json:"arg1"` // the part that Arg1 plays, such as "the effect"
	Arg2    string     `json:"arg2"`
	Example string     `json:"example"` // with the arguments marked: [1 We left] because [2 it rained].

	// Cause is the argument, 1 or 2, that is the cause of the other. It is 0 if neither is.
	Cause int `json:"cause,omitempty"`
}

//go:embed senses.txt
var source string

var definitions = sync.OnceValue(func() []Definition {
	var all []Definition
	for line := range strings.Lines(source) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		cells := strings.Split(line, "|")
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		all = append(all, Definition{
			Sense: data.Sense(cells[0]), Cause: slices.Index([]string{"", "1", "2"}, cells[1]),
			Meaning: cells[2], Arg1: cells[3], Arg2: cells[4], Example: cells[5],
		})
	}
	return all
})

// All returns the senses of every inventory and level, each class together.
func All() []Definition { return slices.Clone(definitions()) }

// Of returns the senses of one inventory. Level2 has those of both PDTB-2 and PDTB-3.
func Of(inventory data.Inventory) []Definition {
	return slices.DeleteFunc(All(), func(d Definition) bool {
		mapped, _ := d.Sense.In(inventory)
		return mapped != d.Sense
	})
}

// Define explains a sense, given in any letter case.
func Define(sense data.Sense) (Definition, bool) {
	sense, _ = data.ParseSense(string(sense))
	definition, ok := bySense()[sense]
	return definition, ok
}

var bySense = sync.OnceValue(func() map[data.Sense]Definition {
	index := map[data.Sense]Definition{}
	for _, d := range definitions() {
		index[d.Sense] = d
	}
	return index
})
