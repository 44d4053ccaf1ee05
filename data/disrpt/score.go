package disrpt

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conllu"
)

// Counts are the right answers, the system's answers and the gold items.
type Counts struct{ Right, System, Gold int }

func (c *Counts) add(other Counts) {
	*c = Counts{c.Right + other.Right, c.System + other.System, c.Gold + other.Gold}
}

// Answer is the gold label of a row or token, and the system's.
type Answer struct{ Gold, System string }

// Scored is the outcome in one document.
type Scored struct {
	ID     string
	Masked bool
	Counts
	Answers map[Answer]int
}

// Result counts over all documents, as the official scorer does, and over those that are not masked.
type Result struct {
	All, Unmasked Counts
	Documents     []Scored
}

func resultOf(documents []Scored) Result {
	result := Result{Documents: documents}
	for _, d := range documents {
		result.All.add(d.Counts)
		if !d.Masked {
			result.Unmasked.add(d.Counts)
		}
	}
	return result
}

// ScoreConnectives counts exact spans. The two sides must have the same documents and tokens.
func ScoreConnectives(gold, system []conllu.Annotated) (Result, error) {
	if len(gold) != len(system) {
		return Result{}, fmt.Errorf("gold has %d documents and the system %d: they must be the same, masked ones too",
			len(gold), len(system))
	}
	documents := make([]Scored, len(gold))
	for i, doc := range gold {
		if len(doc.Tokens) != len(system[i].Tokens) {
			return Result{}, fmt.Errorf("document %s has %d tokens in gold, and %s has %d from the system: parse the gold file itself",
				doc.ID, len(doc.Tokens), system[i].ID, len(system[i].Tokens))
		}
		documents[i] = scoreTokens(doc, system[i])
	}
	result := resultOf(documents)
	if result.All.Gold == 0 {
		return result, errors.New("the gold file marks no connective with " + begins + ": give a DISRPT 2025 file, and gold first")
	}
	return result, nil
}

func scoreTokens(gold, system conllu.Annotated) Scored {
	wanted, found := Connectives(gold), Connectives(system)
	scored := Scored{gold.ID, gold.Masked(), Counts{System: len(found), Gold: len(wanted)}, map[Answer]int{}}
	for _, span := range found {
		at, ok := slices.BinarySearchFunc(wanted, span.Start, func(r data.Range, start int) int { return r.Start - start })
		if ok && wanted[at] == span {
			scored.Right++
		}
	}
	for i := range gold.Rows {
		scored.Answers[Answer{markOf(gold.Rows[i]), markOf(system.Rows[i])}]++
	}
	return scored
}

// ScoreRelations compares labels row by row, letter for letter. The two sides must have the same units.
func ScoreRelations(gold, system []Row) (Result, error) {
	if len(gold) != len(system) {
		return Result{}, fmt.Errorf("gold has %d rows and the system %d: 'hence classify' labels the rows of a given file",
			len(gold), len(system))
	}
	var documents []Scored
	masked, places := maskedDocuments(gold), map[string]int{}
	for i := range gold {
		g, s := &gold[i], &system[i]
		if g.DocID() != s.DocID() || g.pair() != s.pair() {
			return Result{}, fmt.Errorf("line %d of the system has units %s of %s, but gold has %s of %s: keep the rows in order",
				s.Line, s.pair(), s.DocID(), g.pair(), g.DocID())
		}
		if _, seen := places[g.DocID()]; !seen {
			places[g.DocID()] = len(documents)
			documents = append(documents, Scored{ID: g.DocID(), Masked: masked[g.DocID()], Answers: map[Answer]int{}})
		}
		d, answer := &documents[places[g.DocID()]], Answer{g.fields[labelColumn], s.fields[labelColumn]}
		d.add(Counts{System: 1, Gold: 1})
		d.Answers[answer]++
		if answer.Gold == answer.System {
			d.Right++
		}
	}
	return resultOf(documents), nil
}

// maskedDocuments judges each document by the words of its units.
func maskedDocuments(rows []Row) map[string]bool {
	tokens := map[string][]data.Token{}
	for _, row := range rows {
		for word := range strings.FieldsSeq(strings.ReplaceAll(row.fields[wordsColumn], "<*>", "")) {
			tokens[row.DocID()] = append(tokens[row.DocID()], data.Token{Word: word})
		}
	}
	masked := map[string]bool{}
	for id := range tokens {
		masked[id] = (&data.Document{Tokens: tokens[id]}).Masked()
	}
	return masked
}
