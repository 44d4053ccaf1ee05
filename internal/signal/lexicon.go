// Package signal knows the phrases that signal a relation in the PDTB manuals:
// their senses, their modifiers, and where their arguments lie. It needs no model.
package signal

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/hence/hence/data"
	"github.com/hence/hence/lexical"
)

// Use is the grammar of a phrase.
type Use string

// The uses, as signals.txt spells them.
const (
	Coordinator  Use = "coordinator"  // between two clauses
	Subordinator Use = "subordinator" // before a clause
	Preposition  Use = "preposition"  // before a verb in -ing, or an infinitive
	Nominal      Use = "nominal"      // a Preposition that also takes the noun of an event
	Adverb       Use = "adverb"       // anywhere in a clause
	Opener       Use = "opener"       // at the start of a clause, or between commas
	Aside        Use = "aside"        // an Opener that needs its comma
	Pair         Use = "pair"         // a piece before each argument
	AltLex       Use = "altlex"       // no connective, but does the work of one
	None         Use = "none"         // no signal, though a part of it could be: "in contrast to"
)

// Entry is a group of phrases that are used alike.
type Entry struct {
	Use       Use
	Ambiguous bool // it takes a model to tell it from its other uses
	Senses    []Share
}

// Share is how often an entry has a PDTB-3 sense.
type Share struct {
	Sense data.Sense
	Share float32
}

var senseNames = map[string]data.Sense{
	"precedence":  "Temporal.Asynchronous.Precedence",
	"succession":  "Temporal.Asynchronous.Succession",
	"synchronous": "Temporal.Synchronous",
	"reason":      "Contingency.Cause.Reason",
	"result":      "Contingency.Cause.Result",
	"goal":        "Contingency.Purpose.Arg2-as-goal",
	"condition":   "Contingency.Condition.Arg2-as-cond",
	"conditioned": "Contingency.Condition.Arg1-as-cond",
	"unless":      "Contingency.Negative-condition.Arg2-as-negCond",
	"otherwise":   "Contingency.Negative-condition.Arg1-as-negCond",
	"concession":  "Comparison.Concession.Arg1-as-denier",
	"denier":      "Comparison.Concession.Arg2-as-denier",
	"contrast":    "Comparison.Contrast",
	"similarity":  "Comparison.Similarity",
	"conjunction": "Expansion.Conjunction",
	"disjunction": "Expansion.Disjunction",
	"equivalence": "Expansion.Equivalence",
	"exception":   "Expansion.Exception.Arg2-as-excpt",
	"instance":    "Expansion.Instantiation.Arg2-as-instance",
	"detail":      "Expansion.Level-of-detail.Arg2-as-detail",
	"summary":     "Expansion.Level-of-detail.Arg1-as-detail",
	"manner":      "Expansion.Manner.Arg2-as-manner",
	"replaced":    "Expansion.Substitution.Arg1-as-subst",
	"substitute":  "Expansion.Substitution.Arg2-as-subst",
}

//go:embed signals.txt
var table string

// trie holds phrases word by word.
type trie struct {
	next     map[lexical.Key]*trie
	afterGap *trie
	entries  []*Entry
}

var lexicon = sync.OnceValue(func() *trie {
	root := new(trie)
	var section string
	names := map[string]string{}
	for line := range strings.Lines(table) {
		line = strings.TrimSpace(line)
		name, choice, isName := strings.Cut(line, " = ")
		switch {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			section = strings.Trim(line, "[]")
		case isName:
			names[name] = choice
		default:
			phrases, senses, _ := strings.Cut(line, ": ")
			use, ambiguous := strings.CutSuffix(section, "?")
			entry := &Entry{Use(use), ambiguous, sharesOf(senses)}
			for phrase := range strings.SplitSeq(phrases, ", ") {
				root.add(strings.Fields(phrase), entry, names)
			}
		}
	}
	return root
})

func sharesOf(list string) (shares []Share) {
	for item := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		name, weight, _ := strings.Cut(strings.TrimSpace(item), " ")
		percent, err := strconv.Atoi(weight)
		if err != nil {
			percent = 100 // the only sense
		}
		shares = append(shares, Share{senseNames[name], float32(percent) / 100})
	}
	return shares
}

// add enters every phrase that a pattern stands for.
func (t *trie) add(pattern []string, entry *Entry, names map[string]string) {
	if len(pattern) == 0 {
		if !slices.Contains(t.entries, entry) {
			t.entries = append(t.entries, entry)
		}
		return
	}
	item, rest := pattern[0], pattern[1:]
	if item[0] == '(' {
		t.add(rest, entry, names)
	}
	for choice := range strings.SplitSeq(strings.Trim(item, "()"), "/") {
		if named, ok := names[choice]; ok {
			t.add(append([]string{named}, rest...), entry, names)
			continue
		}
		end := t
		for word := range strings.SplitSeq(choice, "_") {
			end = end.child(word)
		}
		end.add(rest, entry, names)
	}
}

func (t *trie) child(word string) *trie {
	if word == "…" {
		if t.afterGap == nil {
			t.afterGap = new(trie)
		}
		return t.afterGap
	}
	key := lexical.LowerKeyOf(word)
	if t.next == nil {
		t.next = map[lexical.Key]*trie{}
	}
	if t.next[key] == nil {
		t.next[key] = new(trie)
	}
	return t.next[key]
}
