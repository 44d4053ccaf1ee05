package glossary

import "github.com/hence/hence/data"

// Term explains a relation type or a part of a relation.
type Term struct {
	Name    string `json:"name"`
	Meaning string `json:"meaning"`
	Example string `json:"example,omitempty"` // marked as in a Definition
}

// Scope says what is not a relation.
const Scope = `A relation joins two clauses or sentences. "Smoking causes cancer" is one clause, ` +
	`and "due to the rain" is a phrase, so neither is a relation in this framework, although both speak of a cause.`

// Parts explains Arg1, Arg2, Connective, Sense and Confidence.
func Parts() []Term {
	return []Term{
		{Name: "Arg1", Meaning: "The argument that Arg2 is linked to. It usually comes first, but need not.",
			Example: "Because [2 it rained], [1 we left]."},
		{Name: "Arg2", Meaning: "The argument that the connective belongs to. Without one, it usually comes second.",
			Example: "[1 We left] because [2 it rained]."},
		{Name: "Connective", Meaning: `The words that signal the relation, such as "because" or "however".`},
		{Name: "Sense", Meaning: "What the relation means: a class, then finer kinds after each dot."},
		{Name: "Confidence", Meaning: "The probability, from 0 to 1, that connective, arguments and sense are all right."},
	}
}

// Types explains the relation types that a parser gives.
func Types() []Term {
	return []Term{
		{string(data.Explicit), "A connective in the text signals the relation.",
			"[1 We left] because [2 it rained]."},
		{string(data.Implicit), "The reader infers the relation. A connective could be inserted, but none is written.",
			"[1 We left]. [2 It was raining]."},
		{string(data.AltLex), "A phrase that is not a connective signals the relation.",
			"[1 It rained]. That is why [2 we left]."},
		{string(data.EntRel), "Two sentences are linked only by speaking of the same person or thing.",
			"[1 The mill stands by the river]. [2 It has a slate roof]."},
		{string(data.Hypophora), "A question is asked and then answered. The CoNLL senses leave it out.",
			"[1 Who pays for the repairs]? [2 The landlord does]."},
	}
}
