package scorer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// mostNamed bounds the names in one warning.
const mostNamed = 50

func listNames(names []string) string {
	if len(names) > mostNamed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:mostNamed], ", "), len(names)-mostNamed)
	}
	return strings.Join(names, ", ")
}

// tally counts values for a warning.
type tally map[string]int

func (t tally) String() string {
	names := slices.SortedFunc(maps.Keys(t), func(a, b string) int { return cmp.Or(t[b]-t[a], strings.Compare(a, b)) })
	for i, name := range names {
		names[i] = fmt.Sprintf("%q (%d)", name, t[name])
	}
	return listNames(names)
}

func warnOfLoneDocuments(documents []document, options Options) {
	var goldOnly, systemOnly []string
	for _, d := range documents {
		if len(d.system) == 0 {
			goldOnly = append(goldOnly, strconv.Quote(d.id))
		}
		if len(d.gold) == 0 {
			systemOnly = append(systemOnly, strconv.Quote(d.id))
		}
	}
	if len(goldOnly) > 0 {
		options.warnf("documents only in gold, whose relations count as missed: %s", listNames(goldOnly))
	}
	if len(systemOnly) > 0 {
		options.warnf("documents only in the system output, whose relations count as spurious: %s", listNames(systemOnly))
	}
}

func warnOfMissingTypes(documents []document, options Options) {
	untyped := 0
	for _, d := range documents {
		for _, it := range slices.Concat(d.gold, d.system) {
			untyped += one(it.relation.Type == "")
		}
	}
	if untyped > 0 {
		options.warnf("relations without a Type count as non-explicit (%d): --senses-only takes the types from gold", untyped)
	}
}

// warnOfOtherTokens notices output whose token indices cannot be gold's: a
// span that starts at the same character has another index.
func warnOfOtherTokens(documents []document, options Options) {
	differing, example := 0, ""
	for _, d := range documents {
		if d.hasOtherTokens() {
			differing++
			example = cmp.Or(example, d.id)
		}
	}
	if differing > 0 {
		options.warnf("the system's token indices are not gold's in %d of %d documents, such as %q, so these figures are too low: use --match chars",
			differing, len(documents), example)
	}
}

func (d document) hasOtherTokens() bool {
	tokenAt := map[int]int{}
	for _, it := range d.gold {
		for _, part := range it.relation.Parts() {
			if len(part.Chars) > 0 && len(part.Tokens) > 0 {
				tokenAt[part.Chars.First()] = part.Tokens.First()
			}
		}
	}
	for _, it := range d.system {
		if arg2 := it.relation.Arg2; len(arg2.Chars) > 0 && len(arg2.Tokens) == 0 {
			return true
		}
		for _, part := range it.relation.Parts() {
			if len(part.Chars) == 0 || len(part.Tokens) == 0 {
				continue
			}
			if token, ok := tokenAt[part.Chars.First()]; ok && token != part.Tokens.First() {
				return true
			}
		}
	}
	return false
}
