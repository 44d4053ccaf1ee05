package conll

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/pyjson"
)

// Validator checks system output as strictly as the shared task's validator.
// ReadRelations is more forgiving.
type Validator struct {
	Senses data.Inventory // the CoNLL senses when empty

	// Documents, by ID, are those that the output may refer to. When it is nil,
	// documents and the range and order of token indices are not checked.
	Documents map[string]*data.Document
}

// Verdict says what is wrong with one line: nothing, when Fault is nil.
type Verdict struct {
	Line  int
	Fault error
}

// Validate yields a verdict for each line that is not blank. The stream is
// UTF-8, and an error in reading it ends the sequence.
func (v Validator) Validate(r io.Reader, name string) iter.Seq2[Verdict, error] {
	return func(yield func(Verdict, error) bool) {
		for line, err := range files.Lines(r, name) {
			if err != nil {
				yield(Verdict{}, err)
				return
			}
			if !line.Blank() && !yield(Verdict{line.Number, v.check(line.Bytes)}, nil) {
				return
			}
		}
	}
}

type rawFields map[string]json.RawMessage

func (v Validator) check(line []byte) error {
	var fields rawFields
	if json.Unmarshal(pyjson.Standard(line), &fields) == nil && fields != nil {
		if err := v.checkFields(fields); err != nil {
			return err
		}
	}
	relation, err := DecodeRelation(line)
	if err != nil || v.Documents == nil {
		return err
	}
	doc := v.Documents[relation.DocID]
	if doc == nil {
		return fmt.Errorf("document %q is not in the dataset", relation.DocID)
	}
	for i, part := range relation.Parts() {
		for j := 1; j < len(part.Tokens); j++ {
			if before, next := part.Tokens[j-1].End-1, part.Tokens[j].Start; next <= before {
				return fmt.Errorf("%s has token index %d after %d: sort the indices and drop repeats", partNames[i], next, before)
			}
		}
	}
	return doc.CheckTokens(&relation)
}

var partNames = [...]string{"Connective", "Arg1", "Arg2"}

func (v Validator) checkFields(fields rawFields) error {
	for _, name := range append([]string{"Type", "Sense"}, partNames[:]...) {
		if fields[name] == nil {
			return fmt.Errorf("the relation has no %s", name)
		}
	}
	types := []data.Type{data.Explicit, data.Implicit, data.AltLex, data.EntRel}
	if v.inventory() != data.CoNLL && v.inventory() != data.PDTB2 {
		types = append(types, data.Hypophora)
	}
	var relationType data.Type
	if err := json.Unmarshal(fields["Type"], &relationType); relationType == data.NoRel {
		return fmt.Errorf("the Type is %q: leave the relation out", relationType)
	} else if err != nil || !slices.Contains(types, relationType) {
		return fmt.Errorf("the Type is %s: use one of %v", excerpt(fields["Type"]), types)
	}
	var senses []data.Sense
	if json.Unmarshal(fields["Sense"], &senses) != nil || len(senses) != 1 {
		return fmt.Errorf("the Sense is %s: use a list of one sense", excerpt(fields["Sense"]))
	}
	if mapped, ok := senses[0].In(v.inventory()); !ok {
		return fmt.Errorf("%q is not one of the %s senses", senses[0], v.inventory())
	} else if mapped != senses[0] {
		return fmt.Errorf("%q is not one of the %s senses: use %q", senses[0], v.inventory(), mapped)
	}
	for _, name := range partNames {
		var part rawFields
		if json.Unmarshal(fields[name], &part) != nil || part["TokenList"] == nil {
			return fmt.Errorf("%s must be an object with a TokenList, even an empty one", name)
		}
		if !bytes.HasPrefix(part["TokenList"], []byte("[")) {
			return fmt.Errorf("the TokenList of %s is %s: use a list of token indices", name, excerpt(part["TokenList"]))
		}
	}
	return nil
}

func (v Validator) inventory() data.Inventory {
	if v.Senses == "" {
		return data.CoNLL
	}
	return v.Senses
}

func excerpt(value json.RawMessage) string { return fmt.Sprintf("%.80s", value) }
