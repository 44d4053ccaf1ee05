package scorer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hence/hence/data"
)

// Details chooses what an Analysis adds to the figures.
type Details struct {
	Confusion    bool // in the tables; JSON always has it
	ByConnective bool
	ByDocument   bool
	ByGroup      func(docID string) string // as Grouping gives; nil for none
	Errors       bool
}

// Analysis is the figures of one system, and the details that were asked for.
type Analysis struct {
	*Result
	ByConnective []ConnectiveGroup `json:"by_connective,omitzero"`
	ByDocument   []Group           `json:"by_document,omitzero"`
	ByGroup      []Group           `json:"by_group,omitzero"`
	Errors       []Mistake         `json:"errors,omitzero"`

	confusion bool
}

// Analyze scores one of the task's systems.
func (t *Task) Analyze(system System, details Details) (a *Analysis, err error) {
	needsPairs := details.Errors || details.ByConnective
	if needsPairs {
		if err := t.locate(); err != nil {
			return nil, err
		}
	}
	a = &Analysis{confusion: details.Confusion}
	if a.Result, err = Score(t.Gold.Relations, system.Relations, t.Options); err != nil {
		return nil, err
	}
	var pairs []Pair
	if needsPairs {
		if pairs, err = a.Pairs(); err != nil {
			return nil, err
		}
	}
	if details.ByConnective {
		a.ByConnective = ByConnective(pairs)
	}
	if details.ByDocument {
		a.ByDocument = a.Documents
	}
	if details.ByGroup != nil {
		a.ByGroup = a.GroupBy(details.ByGroup)
	}
	if details.Errors {
		a.Errors = mistakesIn(pairs)
	}
	return a, nil
}

// GenreOrSection is the pattern that finds "news" in GUM_news_iodine and "22" in wsj_2200.
const GenreOrSection = `^[^_]+_([^_]+)_|^wsj_(\d\d)`

// Grouping names a document by a regular expression's first capture that is not empty, or else by its whole match.
func Grouping(pattern string) (func(docID string) string, error) {
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return nil, optionf("--group: %v", err)
	}
	return func(docID string) string {
		match := compiled.FindStringSubmatch(docID)
		if match == nil {
			return "(other)"
		}
		return match[1+slices.IndexFunc(match[1:], func(capture string) bool { return capture != "" })]
	}, nil
}

// Mistake is a pair with faults, in words. One side is nil for a missed or spurious relation.
type Mistake struct {
	Document string  `json:"document"`
	Kinds    []Fault `json:"kinds"`
	Gold     *Quoted `json:"gold"`
	System   *Quoted `json:"system"`
}

// Quoted is a relation with the text of its parts, or their token indices where there is none.
type Quoted struct {
	ID         int          `json:"id"`
	Type       data.Type    `json:"type"`
	Senses     []data.Sense `json:"senses"`
	Connective string       `json:"connective"`
	Arg1       string       `json:"arg1"`
	Arg2       string       `json:"arg2"`
}

func mistakesIn(pairs []Pair) []Mistake {
	mistakes := []Mistake{}
	for _, p := range pairs {
		if len(p.Faults) > 0 {
			mistakes = append(mistakes, Mistake{p.Either().DocID, p.Faults, quote(p.Gold), quote(p.System)})
		}
	}
	return mistakes
}

func quote(r *data.Relation) *Quoted {
	if r == nil {
		return nil
	}
	return &Quoted{r.ID, r.Type, r.Senses, textOrTokens(r.Connective), textOrTokens(r.Arg1), textOrTokens(r.Arg2)}
}

func textOrTokens(part data.Part) string {
	if part.Text != "" || len(part.Tokens) == 0 {
		return part.Text
	}
	runs := make([]string, len(part.Tokens))
	for i, run := range part.Tokens {
		runs[i] = fmt.Sprintf("%d-%d", run.Start, run.End-1)
	}
	return "(tokens " + strings.Join(runs, ", ") + ")"
}

// sides yields the relations that the mistake has, under their sides' names.
func (m Mistake) sides(yield func(string, *Quoted) bool) {
	if m.Gold != nil && !yield("gold", m.Gold) {
		return
	}
	if m.System != nil {
		yield("system", m.System)
	}
}
