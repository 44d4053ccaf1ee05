package parser

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hence/hence/data"
)

// Conventions says what counts as a relation, and where its arguments end.
type Conventions string

// The conventions that a parser can follow.
const (
	// Auto is PDTB2 for a document with Stanford dependencies, which is
	// shared-task data. It is PDTB3 for plain text with a shipped model, and otherwise Learned.
	Auto Conventions = "auto"
	// Learned are those of the model's training data.
	Learned Conventions = "learned"
	// PDTB2 is PDTB3 with only the connectives of PDTB-2, and hardly an
	// implicit relation inside a sentence.
	PDTB2 Conventions = "pdtb2"
	// PDTB3 has the connectives, minimal arguments and senses of the PDTB-3 manual.
	PDTB3 Conventions = "pdtb3"
)

// AllConventions lists the values of Options.Conventions.
func AllConventions() []Conventions { return []Conventions{Auto, Learned, PDTB2, PDTB3} }

// Options says which relations a Parser gives. The zero value is the default.
// Names may be in any letter case.
type Options struct {
	Senses        data.Inventory // data.CoNLL if empty
	Types         []data.Type    // all if empty
	MinConfidence *float64       // replaces the model's confidence thresholds, which maximise F1
	Probabilities bool           // add the probability of every sense
	Conventions   Conventions    // Auto if empty
	NoPostprocess bool           // leave punctuation and attribution in the arguments
	Threads       int            // for a batch or one long document; GOMAXPROCS if 0
}

// OptionError reports an option that has no meaning, or that the model cannot serve.
type OptionError struct {
	Option string // as the command line spells it, without the hyphens in front: "min-confidence"
	Value  string
	Remedy string
}

func (e *OptionError) Error() string { return fmt.Sprintf("%s %.40q: %s", e.Option, e.Value, e.Remedy) }

// Check returns an *OptionError for options that no model could serve. NewParser calls it.
func (o Options) Check() error {
	_, err := o.normalized()
	return err
}

// normalized fills in the defaults, spells the names as the constants do, and shares no memory with o.
func (o Options) normalized() (_ Options, err error) {
	if o.Senses, err = oneOf("senses", cmp.Or(o.Senses, data.CoNLL), data.Inventories()); err != nil {
		return o, err
	}
	if o.Conventions, err = oneOf("conventions", cmp.Or(o.Conventions, Auto), AllConventions()); err != nil {
		return o, err
	}
	given := o.Types
	o.Types = nil
	for _, name := range given {
		t, err := data.ParseType(string(name))
		if err != nil || t == data.NoRel {
			return o, &OptionError{"types", string(name), "use Explicit, Implicit, AltLex, EntRel or Hypophora"}
		}
		o.Types = append(o.Types, t)
	}
	if p := o.MinConfidence; p != nil {
		if !(*p >= 0 && *p <= 1) {
			return o, &OptionError{"min-confidence", fmt.Sprint(*p), "use a number from 0 to 1"}
		}
		o.MinConfidence = new(*p)
	}
	if o.Threads < 0 {
		return o, &OptionError{"threads", fmt.Sprint(o.Threads), "use 1 or more, or 0 for all processors"}
	}
	return o, nil
}

// oneOf returns the choice that a value names.
func oneOf[S ~string](option string, value S, choices []S) (S, error) {
	names := make([]string, len(choices))
	for i, choice := range choices {
		if strings.EqualFold(strings.TrimSpace(string(value)), string(choice)) {
			return choice, nil
		}
		names[i] = string(choice)
	}
	last := len(names) - 1
	return value, &OptionError{option, string(value), "use " + strings.Join(names[:last], ", ") + " or " + names[last]}
}
