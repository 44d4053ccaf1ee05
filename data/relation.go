package data

import (
	"fmt"
	"strings"
)

// Type says how a relation is signalled.
type Type string

// The relation types. A relation whose type is not given has the empty Type.
const (
	Explicit  Type = "Explicit"
	Implicit  Type = "Implicit"
	AltLex    Type = "AltLex"
	EntRel    Type = "EntRel"
	Hypophora Type = "Hypophora"
	NoRel     Type = "NoRel"
)

// ParseType reads a type's name in any letter case. AltLexC is AltLex.
func ParseType(name string) (Type, error) {
	trimmed := strings.TrimSpace(name)
	if strings.EqualFold(trimmed, "AltLexC") {
		return AltLex, nil
	}
	for _, t := range [...]Type{Explicit, Implicit, AltLex, EntRel, Hypophora, NoRel} {
		if strings.EqualFold(trimmed, string(t)) {
			return t, nil
		}
	}
	return "", fmt.Errorf("unknown relation type %q: use Explicit, Implicit, AltLex, EntRel or Hypophora", name)
}

// Part is a connective or an argument.
type Part struct {
	Tokens Span   // indices into Document.Tokens
	Chars  Span   // code points of Document.Text
	Text   string // the text of each range of Chars, joined by spaces
}

// Relation is a discourse relation between two arguments.
type Relation struct {
	DocID  string
	ID     int
	Type   Type
	Senses []Sense // the parser gives one; gold may have several
	Finest Sense   // the model's own sense behind a coarser one, such as a purpose behind Result; may be empty

	// The Connective of an implicit relation has no tokens, and its Text is the
	// connective that could be inserted.
	Connective, Arg1, Arg2 Part

	Confidence    float64 // probability that the relation is right; 0 when not given
	Probabilities []SenseProbability
}

// SenseProbability is how likely one sense is, given the arguments.
type SenseProbability struct {
	Sense       Sense
	Probability float64
}

// Sense returns the first sense, or the empty one.
func (r *Relation) Sense() Sense {
	if len(r.Senses) == 0 {
		return ""
	}
	return r.Senses[0]
}

// FinestSense returns Finest if that refines the first sense, and otherwise the first sense.
func (r *Relation) FinestSense() Sense {
	sense := r.Sense()
	if folded, _ := r.Finest.In(CoNLL); folded == sense || strings.HasPrefix(string(r.Finest), string(sense)+".") {
		return r.Finest
	}
	return sense
}

// Parts returns the connective, Arg1 and Arg2.
func (r *Relation) Parts() [3]*Part { return [3]*Part{&r.Connective, &r.Arg1, &r.Arg2} }

// CheckRelations applies CheckTokens to each of the document's own relations.
func (d *Document) CheckRelations() error {
	for i := range d.Relations {
		if err := d.CheckTokens(&d.Relations[i]); err != nil {
			return err
		}
	}
	return nil
}

// CheckTokens reports the first token index that the document does not have.
func (d *Document) CheckTokens(r *Relation) error {
	for i, part := range r.Parts() {
		for _, run := range part.Tokens {
			if run.Start < 0 || run.End > len(d.Tokens) {
				index := run.End - 1
				if run.Start < 0 {
					index = run.Start
				}
				return fmt.Errorf("%s has token index %d, but document %s has %d tokens",
					[...]string{"Connective", "Arg1", "Arg2"}[i], index, d.ID, len(d.Tokens))
			}
		}
	}
	return nil
}
