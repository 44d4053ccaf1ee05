package conll

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/files"
)

// Units returns the RST units of a dataset folder by document, or nil if it has
// no units.json. Each line there is one unit, numbered from 1 in its document.
func Units(folder string) (map[string][]data.Unit, error) {
	path := filepath.Join(folder, "units.json")
	f, err := files.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer f.Close()
	units := map[string][]data.Unit{}
	for line, err := range files.Lines(f, path) {
		if err != nil {
			return nil, err
		}
		if line.Blank() {
			continue
		}
		if err := addUnit(units, line.Bytes); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, line.Number, err)
		}
	}
	return units, nil
}

func addUnit(units map[string][]data.Unit, line []byte) error {
	var u struct {
		DocID, Relation string
		Unit, Head      int
		Tokens          [2]int
	}
	if err := json.Unmarshal(line, &u); err != nil {
		return err
	}
	if next := len(units[u.DocID]) + 1; u.Unit != next {
		return fmt.Errorf("unit %d of document %q stands where unit %d should", u.Unit, u.DocID, next)
	}
	tokens := data.Range{Start: u.Tokens[0], End: u.Tokens[1]}
	units[u.DocID] = append(units[u.DocID], data.Unit{Tokens: tokens, Relation: u.Relation, Head: u.Head})
	return nil
}
