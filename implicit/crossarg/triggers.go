package crossarg

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/hence/hence/data"
	"github.com/hence/hence/lexical"
)

//go:embed triggers.tsv
var triggerList string

// Trigger is a latent connective: words that signal a relation without joining its arguments.
type Trigger struct {
	Cue
	Functional bool // content words, such as "lead to", and not a connective, such as "later"
}

// pattern is one form of a trigger.
type pattern struct {
	Trigger
	rest []lexical.Key // the words after the first
	verb bool
}

// patterns finds the forms by their first word, the longest first.
var patterns = sync.OnceValue(func() map[lexical.Key][]pattern {
	byFirst := map[lexical.Key][]pattern{}
	for line := range strings.Lines(triggerList) {
		if line[0] == '#' {
			continue
		}
		fields := strings.Split(strings.TrimSpace(line), "\t")
		words, firsts := strings.Fields(fields[3]), fields[4:]
		p := pattern{Trigger: Trigger{Cue{fields[3], data.Sense(fields[1])}, fields[0] == "FT"}, verb: len(firsts) > 0}
		for _, word := range words[1:] {
			p.rest = append(p.rest, lexical.KeyOf(word))
		}
		if !p.verb {
			firsts = words[:1]
		}
		for _, first := range firsts {
			byFirst[lexical.KeyOf(first)] = append(byFirst[lexical.KeyOf(first)], p)
		}
	}
	for _, list := range byFirst {
		slices.SortStableFunc(list, func(a, b pattern) int { return len(b.rest) - len(a.rest) })
	}
	return byFirst
})

// Occurrence is a trigger among some tokens.
type Occurrence struct {
	Trigger
	data.Range
}

// Triggers returns the triggers in the argument, in order.
func (a Argument) Triggers() []Occurrence {
	var found []Occurrence
	for i := 0; i < len(a); i++ {
		for _, p := range patterns()[lexical.LowerKeyOf(a[i].Word)] {
			if end := i + 1 + len(p.rest); end <= len(a) && p.matches(a[i:end]) {
				found, i = append(found, Occurrence{p.Trigger, data.Range{Start: i, End: end}}), end-1
				break
			}
		}
	}
	return found
}

func (p *pattern) matches(tokens []data.Token) bool {
	// The tag tells "cause" from a noun, and "like" from a verb.
	if isVerb := strings.HasPrefix(tokens[0].Tag, "VB"); p.verb && !isVerb || !p.Functional && isVerb {
		return false
	}
	same := func(key lexical.Key, t data.Token) bool { return key == lexical.LowerKeyOf(t.Word) }
	return slices.EqualFunc(p.rest, tokens[1:], same)
}

// firstTrigger returns the first of some occurrences that is of one kind.
func firstTrigger(occurrences []Occurrence, functional bool) Cue {
	for _, o := range occurrences {
		if o.Functional == functional {
			return o.Cue
		}
	}
	return Cue{}
}

// Triggers lists those of Arg2 first, because a connective belongs to that argument.
func (p *Pair) Triggers() []Occurrence { return append(p.Arg2.Triggers(), p.Arg1.Triggers()...) }
