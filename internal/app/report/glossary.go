package report

import (
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/glossary"
)

// definitions is what the page's guide and cards explain.
type definitions struct {
	Scope  string                `json:"scope"`
	Parts  []glossary.Term       `json:"parts"`
	Types  []glossary.Term       `json:"types"`
	Senses []glossary.Definition `json:"senses"`
}

// define explains the terms, and of the senses only those given: all of them would outweigh a short text.
func define(senses map[data.Sense]bool) definitions {
	used := slices.DeleteFunc(glossary.All(), func(d glossary.Definition) bool { return !senses[d.Sense] })
	return definitions{glossary.Scope, glossary.Parts(), glossary.Types(), used}
}
