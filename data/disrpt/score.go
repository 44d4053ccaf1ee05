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

// Result counts over all documents, as the official scorer does, and over those that are not masked.
type Result struct{ All, Unmasked Counts }

func (r *Result) add(c Counts, masked bool) {
	r.All = Counts{r.All.Right + c.Right, r.All.System + c.System, r.All.Gold + c.Gold}
	if !masked {
		r.Unmasked = Counts{r.Unmasked.Right + c.Right, r.Unmasked.System + c.System, r.Unmasked.Gold + c.Gold}
	}
}

// ScoreConnectives counts exact spans. The two sides must have the same documents and tokens.
func ScoreConnectives(gold, system []conllu.Annotated) (result Result, err error) {
	if len(gold) != len(system) {
		return result, fmt.Errorf("gold has %d documents and the system %d: they must be the same, masked ones too", len(gold), len(system))
	}
	for i, doc := range gold {
		if len(doc.Tokens) != len(system[i].Tokens) {
			return result, fmt.Errorf("document %s has %d tokens in gold, and %s has %d from the system: parse the gold file itself",
				doc.ID, len(doc.Tokens), system[i].ID, len(system[i].Tokens))
		}
		wanted, found := connectives(doc.Rows), connectives(system[i].Rows)
		c := Counts{System: len(found), Gold: len(wanted)}
		for _, span := range found {
			if at, ok := slices.BinarySearchFunc(wanted, span.Start, func(r data.Range, start int) int { return r.Start - start }); ok && wanted[at] == span {
				c.Right++
			}
		}
		result.add(c, doc.Masked())
	}
	if result.All.Gold == 0 {
		return result, errors.New("the gold file marks no connective with " + begins + ": give a DISRPT 2025 file, and gold first")
	}
	return result, nil
}

// ScoreRelations compares labels row by row. The two sides must have the same units.
func ScoreRelations(gold, system []Row) (result Result, err error) {
	if len(gold) != len(system) {
		return result, fmt.Errorf("gold has %d rows and the system %d: 'hence classify' labels the rows of a given file", len(gold), len(system))
	}
	masked := maskedDocuments(gold)
	for i := range gold {
		g, s := &gold[i], &system[i]
		if g.DocID() != s.DocID() || g.pair() != s.pair() {
			return result, fmt.Errorf("line %d of the system has units %s of %s, but gold has %s of %s: keep the rows in order", s.Line, s.pair(), s.DocID(), g.pair(), g.DocID())
		}
		c := Counts{System: 1, Gold: 1}
		if strings.EqualFold(g.fields[labelColumn], s.fields[labelColumn]) {
			c.Right = 1
		}
		result.add(c, masked[g.DocID()])
	}
	return result, nil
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
