package cli

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/table"
	"github.com/hence/hence/scorer"
)

// listedError is one entry of --errors.
type listedError struct {
	Document string          `json:"document"`
	Kinds    []scorer.Fault  `json:"kinds"`
	Gold     *listedRelation `json:"gold"`
	System   *listedRelation `json:"system"`
}

type listedRelation struct {
	ID         int          `json:"id"`
	Type       data.Type    `json:"type"`
	Senses     []data.Sense `json:"senses"`
	Connective string       `json:"connective"`
	Arg1       string       `json:"arg1"`
	Arg2       string       `json:"arg2"`
}

func listErrors(pairs []scorer.Pair) []listedError {
	listed := []listedError{}
	for _, p := range pairs {
		if len(p.Faults) > 0 {
			listed = append(listed, listedError{p.Either().DocID, p.Faults, listRelation(p.Gold), listRelation(p.System)})
		}
	}
	return listed
}

func listRelation(r *data.Relation) *listedRelation {
	if r == nil {
		return nil
	}
	return &listedRelation{r.ID, r.Type, r.Senses, textOrTokens(r.Connective), textOrTokens(r.Arg1), textOrTokens(r.Arg2)}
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

// sides yields the relations that the error has, under their sides' names.
func (e listedError) sides(yield func(string, *listedRelation) bool) {
	if e.Gold != nil && !yield("gold", e.Gold) {
		return
	}
	if e.System != nil {
		yield("system", e.System)
	}
}

func errorsTable(listed []listedError) table.Table {
	t := table.Table{Title: "Errors", Header: []string{"Error", "Document", "Kinds", "Side", "Type", "Senses", "Connective", "Arg1", "Arg2"}}
	for i, e := range listed {
		for side, r := range e.sides {
			t.Add(strconv.Itoa(i+1), e.Document, joinNames(e.Kinds), side, string(r.Type), joinNames(r.Senses), r.Connective, r.Arg1, r.Arg2)
		}
	}
	return t
}

func writeErrors(w io.Writer, listed []listedError) error {
	for _, e := range listed {
		lines := []string{"", e.Document + ": " + joinNames(e.Kinds)}
		for side, r := range e.sides {
			heading := fmt.Sprintf("  %-6s  %s %s", side, r.Type, joinNames(r.Senses))
			if r.Connective != "" {
				heading += " [" + r.Connective + "]"
			}
			lines = append(lines, heading, "    Arg1  "+r.Arg1, "    Arg2  "+r.Arg2)
		}
		for _, line := range lines {
			if _, err := fmt.Fprintln(w, table.OneLine(line)); err != nil {
				return err
			}
		}
	}
	return nil
}
