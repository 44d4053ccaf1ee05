package data

import "fmt"

// Unit is an elementary unit of an RST tree, attached as in a dependency tree.
// Units help a model to learn. They are never an input to parsing.
type Unit struct {
	Tokens   Range
	Relation string // to its head, such as "attribution-positive"
	Head     int    // position of the head among the document's units, from 1; 0 is the root
}

// CheckUnits reports the first unit whose tokens or head the document does not have.
func (d *Document) CheckUnits(units []Unit) error {
	for i, u := range units {
		if u.Tokens.Start < 0 || u.Tokens.Len() <= 0 || u.Tokens.End > len(d.Tokens) || u.Head < 0 || u.Head > len(units) {
			return fmt.Errorf("unit %d has tokens %d to %d and the head %d, but document %s has %d tokens and %d units",
				i+1, u.Tokens.Start, u.Tokens.End, u.Head, d.ID, len(d.Tokens), len(units))
		}
	}
	return nil
}
