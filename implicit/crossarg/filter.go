package crossarg

import (
	"cmp"
	"slices"

	"github.com/hence/hence/data"
)

// Verdicts are what the filters need to know of an example, worked out once.
// CT is a connective trigger and FT a functional one.
type Verdicts struct {
	CT, FT           Cue // the first of each kind in the arguments
	SneakCT, SneakFT Cue // the first that ties the arguments together once the connective is gone
}

// Filter is a way to treat examples whose connective may be a pseudo-cue,
// because they hold a trigger too: "and later".
type Filter string

// The filters of the paper's Table 10.
const (
	NoFilter  Filter = "none"
	Baseline1 Filter = "baseline1" // a functional trigger in the implicit pair itself decides
	Baseline2 Filter = "baseline2" // the functional triggers in the examples decide
	Rough     Filter = "rough"     // an example with a trigger has no vote
	Agent     Filter = "agent"     // its trigger votes
	SneakCT   Filter = "sneak-ct"  // its connective trigger votes, if it bridges the arguments
	SneakFT   Filter = "sneak-ft"  // likewise its functional trigger
	Sneak     Filter = "sneak"     // either
)

// Filters lists them all.
var Filters = []Filter{NoFilter, Baseline1, Baseline2, Rough, Agent, SneakCT, SneakFT, Sneak}

// cue returns what an example votes for, which may be nothing.
func (f Filter) cue(connective Cue, v *Verdicts) Cue {
	switch f {
	case Baseline2:
		return v.FT
	case Rough:
		if *v != (Verdicts{}) {
			return Cue{}
		}
	case Agent:
		return cmp.Or(v.CT, v.FT, connective)
	case SneakCT:
		return cmp.Or(v.SneakCT, connective)
	case SneakFT:
		return cmp.Or(v.SneakFT, connective)
	case Sneak:
		return cmp.Or(v.SneakCT, v.SneakFT, connective)
	}
	return connective
}

// Reparse gives tags and Universal Dependencies to a document's sentences.
type Reparse func(*data.Document)

// judge fills in the verdicts. Examples with a trigger are parsed again, each as
// one sentence with a comma in place of its connective.
func judge(examples []Example, reparse Reparse) {
	var samples data.Document
	var judged []*Example
	for i := range examples {
		e := &examples[i]
		triggers := e.Triggers()
		if len(triggers) == 0 {
			continue
		}
		e.CT, e.FT = firstTrigger(triggers, false), firstTrigger(triggers, true)
		before, after := e.inTextOrder()
		start := len(samples.Tokens)
		samples.Tokens = append(samples.Tokens, slices.Concat(before, Argument{{Word: ","}}, after, Argument{{Word: "."}})...)
		samples.Sentences = append(samples.Sentences, data.Sentence{Range: data.Range{Start: start, End: len(samples.Tokens)}})
		judged = append(judged, e)
	}
	if len(judged) == 0 {
		return
	}
	reparse(&samples)
	for i, e := range judged {
		e.sneak(samples.TokensOf(samples.Sentences[i]))
	}
}

func (e *Example) inTextOrder() (before, after Argument) {
	if e.Inverted {
		return e.Arg2, e.Arg1
	}
	return e.Arg1, e.Arg2
}

// sneak looks for triggers at the bridges of the parsed sample: the words whose
// head is in the other argument.
func (e *Example) sneak(sample []data.Token) {
	before, after := e.inTextOrder()
	comma := len(before)
	isBridge := func(i int) bool {
		return i >= 0 && sample[i].Head > 0 && sample[i].Label != "punct" && (i < comma) != (sample[i].Head-1 < comma)
	}
	var bridging []Occurrence
	for side, argument := range [2]Argument{after, before} {
		offset := (1 - side) * (comma + 1)
		for _, o := range argument.Triggers() {
			for i := offset + o.Start; i < offset+o.End; i++ {
				// In Universal Dependencies a preposition hangs below the word that it brings in.
				leansOnHead := !o.Functional || sample[i].Label == "mark" || sample[i].Label == "case"
				if isBridge(i) || leansOnHead && isBridge(sample[i].Head-1) {
					bridging = append(bridging, o)
				}
			}
		}
	}
	e.SneakCT, e.SneakFT = firstTrigger(bridging, false), firstTrigger(bridging, true)
}
