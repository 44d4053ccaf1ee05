// Package scorer measures a parser's relations against gold ones, with the
// figures of the CoNLL 2015 and 2016 shared tasks. It also explains the errors
// and tests whether two parsers differ. docs/scoring.md defines every figure.
package scorer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/formats"
)

// Rules names the shared task whose parser figure is computed.
type Rules string

// The two shared tasks.
const (
	Rules2015 Rules = "2015"
	Rules2016 Rules = "2016"
)

// Match says when a system span or relation is the same as a gold one.
type Match string

// The ways to match.
const (
	Exact   Match = "exact"   // the same list of tokens
	Partial Match = "partial" // a token F1 of at least the cutoff; always under the 2016 rules
	Chars   Match = "chars"   // the same letters and digits of the raw text
	ByID    Match = "id"      // the sense-only task: the same document and ID
)

// DefaultCutoff is the token F1 that a partial match needs in the 2016 task.
const DefaultCutoff = 0.7

// Options chooses the measure. The zero value is exact match under the 2015 rules.
type Options struct {
	Rules  Rules
	Match  Match
	Cutoff float64 // for Partial; DefaultCutoff when 0

	// Senses maps both sides to data.CoNLL, data.Level2 or data.Level1. Without
	// it, sides that use different inventories are scored in the finest they share.
	Senses data.Inventory

	Documents []*data.Document // for Chars: the texts, and the tokens of spans that have no offsets

	Warn func(message string) // told whatever may make the figures misleading
}

func (o Options) warnf(format string, values ...any) {
	if o.Warn != nil {
		o.Warn(fmt.Sprintf(format, values...))
	}
}

func optionf(format string, values ...any) error {
	return formats.OptionError(fmt.Sprintf(format, values...))
}

func (o Options) withDefaults() (Options, error) {
	o.Rules, o.Match, o.Cutoff = cmp.Or(o.Rules, Rules2015), cmp.Or(o.Match, Exact), cmp.Or(o.Cutoff, DefaultCutoff)
	switch {
	case o.Rules != Rules2015 && o.Rules != Rules2016:
		return o, optionf("--rules %q: use one of 2015, 2016", o.Rules)
	case o.Match != Exact && o.Match != Partial && o.Match != Chars && o.Match != ByID:
		return o, optionf("--match %q: use one of exact, partial, chars", o.Match)
	case !(o.Cutoff > 0 && o.Cutoff <= 1):
		return o, optionf("--cutoff %v: use a number above 0 and up to 1", o.Cutoff)
	case o.Senses != "" && !slices.Contains(data.Inventories(), o.Senses):
		return o, optionf("--senses %q: use one of %s", o.Senses, joined(data.Inventories()))
	case o.Match == Partial:
		o.Rules = Rules2016
	}
	return o, nil
}

// Measure says how figures were computed.
type Measure struct {
	Rules  Rules   `json:"rules,omitzero"`
	Match  Match   `json:"match,omitzero"`
	Cutoff float64 `json:"cutoff,omitzero"`
	Senses string  `json:"inventory,omitzero"` // in words, such as "PDTB-3 level 2"
	Task   string  `json:"task,omitzero"`      // of DISRPT, in place of the others
}

func (m Measure) String() string {
	if m.Task != "" {
		return "DISRPT " + m.Task
	}
	match := map[Match]string{
		Exact: "Exact match", Chars: "Character match", ByID: "Senses only", Partial: fmt.Sprintf("Partial match at %v", m.Cutoff),
	}[m.Match]
	return fmt.Sprintf("%s, %s rules, %s senses", match, m.Rules, m.Senses)
}

// Result holds the figures of one system.
type Result struct {
	Measure
	Scores
	Calibration *Calibration `json:"calibration,omitempty"` // when the system gives confidences
	SenseOnly   *SenseOnly   `json:"sense_only,omitempty"`  // under ByID
	Documents   []Group      `json:"-"`                     // gold's in order, then those of the system alone

	documents []document
	senses    senseScheme
}

// Score measures system against gold. It changes neither.
func Score(gold, system []data.Relation, options Options) (*Result, error) {
	results, err := scoreEach(gold, [][]data.Relation{system}, options)
	if err != nil {
		return nil, err
	}
	return results[0], nil
}

// scoreEach scores several systems in one sense inventory.
func scoreEach(gold []data.Relation, systems [][]data.Relation, options Options) ([]*Result, error) {
	options, err := options.withDefaults()
	if err != nil {
		return nil, err
	}
	senses, err := chooseSenses(gold, systems, options)
	if err != nil {
		return nil, err
	}
	goldItems := senses.items(gold, "gold", options)
	results := make([]*Result, len(systems))
	for i, system := range systems {
		documents := byDocument(goldItems, senses.items(system, "system", options))
		if err := prepare(documents, options); err != nil {
			return nil, err
		}
		if results[i], err = score(documents, senses, options); err != nil {
			return nil, err
		}
	}
	return results, nil
}

// prepare gives every item the spans that the match compares.
func prepare(documents []document, options Options) error {
	warnOfLoneDocuments(documents, options)
	if options.Match == ByID {
		return linkByID(documents, options)
	}
	warnOfMissingTypes(documents, options)
	if options.Match == Chars {
		return spansToLetters(documents, options)
	}
	warnOfOtherTokens(documents, options)
	return nil
}

func score(documents []document, senses senseScheme, options Options) (*Result, error) {
	result := &Result{
		Measure:   Measure{Rules: options.Rules, Match: options.Match, Senses: senses.String()},
		Documents: make([]Group, len(documents)),
		documents: documents,
		senses:    senses,
	}
	if options.Match == Partial {
		result.Cutoff = options.Cutoff
	}
	for i := range documents {
		result.Documents[i].Name = documents[i].id
	}
	for s, total := range result.Subsets() {
		table := newSenseTable(documents, subset(s), senses, options)
		for i := range documents {
			figures, err := documents[i].only(subset(s)).score(table, result.Measure)
			if err != nil {
				return nil, err
			}
			*result.Documents[i].Subsets()[s] = figures
			total.add(&figures)
		}
		total.Senses, total.Confusion = table.figures()
		if subset(s) == all {
			result.Calibration = calibrate(documents, table.rightItems)
			table.warnOfLeftOut(options)
		}
	}
	if options.Match == ByID {
		result.SenseOnly = scoreSensesOnly(documents, senses)
	}
	return result, nil
}
