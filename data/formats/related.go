package formats

import (
	"fmt"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
)

// Related is Annotated, but if no file is named and a dataset has no gold
// relations, it takes those without senses.
func (r Reader) Related(path, relations string) Documents {
	dataset := conll.Dataset{Folder: path}
	_, noGold := dataset.RelationsPath()
	if relations != "" || noGold == nil || !conll.IsDataset(path) {
		return r.Annotated(path, relations)
	}
	if _, err := dataset.NamedRelationsPath(conll.NoSensesFile); err != nil {
		return func(yield func(*data.Document, error) bool) {
			yield(nil, fmt.Errorf("%w, nor %s", noGold, conll.NoSensesFile))
		}
	}
	return r.Annotated(path, conll.NoSensesFile)
}
