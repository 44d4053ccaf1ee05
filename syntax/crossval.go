package syntax

import (
	"fmt"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/lexical"
)

// CrossValidate returns copies of docs, each tagged and parsed by a model that
// learned from the other folds and from extra. Later stages that train on the
// result meet the errors that they will meet in use. Tokens and sentences are kept.
func CrossValidate(docs, extra []*data.Document, folds int, words *lexical.Words, options Options) ([]*data.Document, error) {
	if folds < 2 || folds > len(docs) {
		return nil, fmt.Errorf("cannot make %d folds of %d documents: give from 2 to as many as there are documents", folds, len(docs))
	}
	parsed := make([]*data.Document, len(docs))
	for fold := range folds {
		seen := slices.Clone(extra)
		for i, doc := range docs {
			if i%folds != fold {
				seen = append(seen, doc)
			}
		}
		m, err := Train(seen, words, options)
		if err != nil {
			return nil, err
		}
		for i := fold; i < len(docs); i += folds {
			doc := *docs[i]
			doc.Tokens = slices.Clone(doc.Tokens)
			m.Analyze(&doc, 0)
			parsed[i] = &doc
		}
	}
	return parsed, nil
}
