package conll

import (
	"fmt"

	"github.com/go-faster/jx"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/pyjson"
)

type numberedRelation struct {
	data.Relation
	line int
}

// ReadRelations reads gold relations or a system's output: one JSON object a
// line, with token lists of plain indices or of 5-tuples.
func ReadRelations(path string) ([]data.Relation, error) {
	var relations []data.Relation
	err := readRelations(path, func(r numberedRelation) { relations = append(relations, r.Relation) })
	return relations, err
}

func readRelations(path string, add func(numberedRelation)) error {
	f, err := files.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	for line, err := range files.Lines(f, path) {
		if err != nil {
			return err
		}
		if line.Blank() {
			continue
		}
		relation, err := DecodeRelation(line.Bytes)
		if err != nil {
			return fmt.Errorf("%s:%d: %w", path, line.Number, err)
		}
		add(numberedRelation{relation, line.Number})
	}
	return nil
}

// DecodeRelation reads one line of a relations file.
func DecodeRelation(line []byte) (data.Relation, error) {
	r, err := decodeRelation(line)
	if err != nil {
		return decodeRelation(pyjson.Standard(line))
	}
	return r, nil
}

func decodeRelation(line []byte) (data.Relation, error) {
	var r data.Relation
	var hasDocID, hasArg1, hasArg2 bool
	d := jx.DecodeBytes(line)
	err := readObject(d, "the line", func(d *jx.Decoder, key []byte) (err error) {
		switch string(key) {
		case "DocID":
			hasDocID = true
			r.DocID, err = readString(d, "DocID")
		case "ID":
			r.ID, err = readIndex(d, "ID")
		case "Type":
			r.Type, err = readType(d)
		case "Sense":
			r.Senses, err = readSenses(d)
		case "Confidence":
			if err = expect(d, jx.Number, "Confidence"); err == nil {
				r.Confidence, err = d.Float64()
			}
		case "Probabilities":
			r.Probabilities, err = readProbabilities(d)
		case "Connective":
			_, err = readPart(d, "Connective", &r.Connective)
		case "Arg1":
			hasArg1, err = readPart(d, "Arg1", &r.Arg1)
		case "Arg2":
			hasArg2, err = readPart(d, "Arg2", &r.Arg2)
		default:
			err = d.Skip()
		}
		return err
	})
	switch {
	case err != nil:
		return r, explain(err)
	case d.Next() != jx.Invalid:
		return r, shapeError("the line holds more than one JSON value")
	case !hasDocID:
		return r, shapeError("the relation has no DocID")
	case !hasArg1 || !hasArg2:
		return r, shapeError("the relation needs an Arg1 and an Arg2, each with a TokenList")
	}
	return r, nil
}

func readType(d *jx.Decoder) (data.Type, error) {
	name, err := readString(d, "Type")
	if err != nil || name == "" {
		return "", err
	}
	relationType, err := data.ParseType(name)
	if err != nil {
		return "", shapeError(err.Error())
	}
	return relationType, nil
}

func readSenses(d *jx.Decoder) (senses []data.Sense, err error) {
	err = readList(d, "Sense", func(d *jx.Decoder) error {
		name, err := readString(d, "a sense")
		sense, _ := data.ParseSense(name)
		senses = append(senses, sense)
		return err
	})
	return senses, err
}

// readProbabilities passes over what another system may mean by the key: anything but numbers by sense.
func readProbabilities(d *jx.Decoder) (all []data.SenseProbability, err error) {
	if d.Next() != jx.Object {
		return nil, d.Skip()
	}
	err = d.Obj(func(d *jx.Decoder, name string) error {
		if d.Next() != jx.Number {
			return d.Skip()
		}
		sense, _ := data.ParseSense(name)
		probability, err := d.Float64()
		all = append(all, data.SenseProbability{Sense: sense, Probability: probability})
		return err
	})
	return all, err
}

// readPart reports whether the part says where it lies, in tokens or in characters.
func readPart(d *jx.Decoder, field string, part *data.Part) (placed bool, err error) {
	err = readObject(d, field, func(d *jx.Decoder, key []byte) (err error) {
		switch string(key) {
		case "TokenList":
			placed = true
			return readList(d, "TokenList", func(d *jx.Decoder) error {
				index, err := readTokenIndex(d)
				part.Tokens = part.Tokens.Append(data.Range{Start: index, End: index + 1})
				return err
			})
		case "CharacterSpanList":
			placed = true
			return readList(d, "CharacterSpanList", func(d *jx.Decoder) error {
				bounds, n, err := readTuple(d, "a character span")
				if err == nil && (n != 2 || bounds[1] < bounds[0]) {
					return shapeError("a character span must be a start and an end that is not before it")
				}
				part.Chars = append(part.Chars, data.Range{Start: bounds[0], End: bounds[1]})
				return err
			})
		case "RawText":
			part.Text, err = readString(d, "RawText")
			return err
		}
		return d.Skip()
	})
	return placed, err
}

func readTokenIndex(d *jx.Decoder) (int, error) {
	if d.Next() != jx.Array {
		return readIndex(d, "a token index")
	}
	address, n, err := readTuple(d, "a token address")
	if err == nil && n != len(address) {
		return 0, shapef("a token address has %d numbers, but must have %d", n, len(address))
	}
	return address[2], err
}

func readTuple(d *jx.Decoder, field string) (items [5]int, n int, err error) {
	err = readList(d, field, func(d *jx.Decoder) (err error) {
		items[min(n, len(items)-1)], err = readIndex(d, field)
		n++
		return err
	})
	return items, n, err
}
