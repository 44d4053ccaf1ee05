package formats

import (
	"fmt"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
)

// collection is a layout that holds documents together with their gold relations.
type collection struct {
	isAt      func(path string) bool
	documents func(r Reader, path string) Documents
	annotated func(r Reader, path, relations string) Documents
}

var (
	dataset     = collection{conll.IsDataset, datasetDocuments, annotatedDataset}
	collections = []collection{
		dataset,
		{IsCorpus, corpusDocuments, annotatedCorpus},
		{IsDISRPT, disrptDocuments, annotatedDISRPT},
	}
)

func collectionAt(path string) *collection {
	for i := range collections {
		if collections[i].isAt(path) {
			return &collections[i]
		}
	}
	return nil
}

// collectionOrDataset takes any other path for a dataset, whose errors say what it lacks.
func collectionOrDataset(path string) *collection {
	if c := collectionAt(path); c != nil {
		return c
	}
	return &dataset
}

// Dataset yields the documents of a dataset or corpus, without relations.
func (r Reader) Dataset(path string) Documents {
	return r.selected(path, collectionOrDataset(path).documents(r, path))
}

// Annotated yields a dataset or corpus with the relations of a file in it: the gold ones if the name is empty.
func (r Reader) Annotated(path, relations string) Documents {
	return r.selected(path, collectionOrDataset(path).annotated(r, path, relations))
}

// Relations reads a relations file, less what the split leaves out.
func (r Reader) Relations(path string) ([]data.Relation, error) {
	all, err := readRelations(path)
	if err != nil {
		return nil, err
	}
	kept := slices.DeleteFunc(all, func(relation data.Relation) bool { return !r.Split.Holds(relation.DocID) })
	if len(all) > 0 && len(kept) == 0 {
		return nil, r.Split.missingFrom(path)
	}
	return kept, nil
}

func readRelations(path string) ([]data.Relation, error) {
	if HoldsInferences(path) {
		return readInferences(path)
	}
	relations, err := conll.ReadRelations(path)
	return relations, explain(err, path, relationsKind)
}

func (r Reader) openDataset(path string) (*conll.Dataset, error) {
	const wanted = "a dataset folder (parses.json and relations), a PDTB corpus (annotations and raw/) or a DISRPT .rels file"
	if err := expect(path, folderKind, wanted); err != nil {
		return nil, err
	}
	dataset, err := conll.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w: give %s", err, wanted)
	}
	dataset.Warn = r.Note
	return dataset, nil
}

func datasetDocuments(r Reader, folder string) Documents {
	dataset, err := r.openDataset(folder)
	if err != nil {
		return failed(err)
	}
	return dataset.Documents()
}

func annotatedDataset(r Reader, folder, relations string) Documents {
	dataset, err := r.openDataset(folder)
	if err != nil {
		return failed(err)
	}
	path, err := dataset.NamedRelationsPath(relations)
	if err != nil {
		return failed(err)
	}
	return dataset.Annotated(path)
}
