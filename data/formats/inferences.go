package formats

import (
	"encoding/json"
	"fmt"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/files"
)

// HoldsInferences reports whether a file is what 'hence infer --json' writes.
// Its relations have an ID and a sense, and no arguments.
func HoldsInferences(path string) bool { return kindOf(path) == inferencesKind }

func readInferences(path string) ([]data.Relation, error) {
	f, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var report struct {
		Inferences []struct {
			Doc, Connective string
			ID              int
			Sense           data.Sense
		}
	}
	if err := json.NewDecoder(f).Decode(&report); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	relations := make([]data.Relation, len(report.Inferences))
	for i, inferred := range report.Inferences {
		r := &relations[i]
		r.DocID, r.ID, r.Type, r.Connective.Text = inferred.Doc, inferred.ID, data.Implicit, inferred.Connective
		if inferred.Sense != "" {
			r.Senses = []data.Sense{inferred.Sense}
		}
	}
	return relations, nil
}
