package formats

import (
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
)

// Gold is the relations that a system is scored against.
type Gold struct {
	Relations []data.Relation

	// Documents reads the texts and tokens, which most figures do without. It
	// gives none for a relations file that lies outside a dataset.
	Documents func() ([]*data.Document, error)
}

// Gold reads a relations file, or the named relations of a dataset or corpus.
func (r Reader) Gold(path, relations string) (*Gold, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if collectionAt(path) != nil && !conll.IsDataset(path) {
		return r.corpusGold(path, relations)
	}
	folder := filepath.Dir(path)
	if info.IsDir() {
		folder = path
		if path, err = (&conll.Dataset{Folder: folder}).NamedRelationsPath(relations); err != nil {
			return nil, err
		}
	} else if relations != "" {
		return nil, optionf("--relations chooses a file in a dataset folder, but %s is a file already", path)
	}
	gold := &Gold{Documents: sync.OnceValues(func() ([]*data.Document, error) {
		if !conll.IsDataset(folder) {
			return nil, nil
		}
		return Collect(r.Dataset(folder))
	})}
	gold.Relations, err = r.Relations(path)
	return gold, err
}

func (r Reader) corpusGold(folder, relations string) (*Gold, error) {
	docs, err := Collect(r.Annotated(folder, relations))
	gold := &Gold{Documents: func() ([]*data.Document, error) { return docs, nil }}
	for _, doc := range docs {
		gold.Relations, doc.Relations = append(gold.Relations, doc.Relations...), nil
	}
	return gold, err
}

// Locate fills in the offsets and texts that relations lack, where their documents are among docs.
func Locate(docs []*data.Document, lists ...[]data.Relation) {
	byDocument := map[string][]*data.Relation{}
	for _, list := range lists {
		for i := range list {
			byDocument[list[i].DocID] = append(byDocument[list[i].DocID], &list[i])
		}
	}
	for _, doc := range docs {
		countMark(doc, byDocument[doc.ID])
		locateIn(*doc, byDocument[doc.ID])
	}
}

func locateIn(doc data.Document, relations []*data.Relation) {
	relations = slices.DeleteFunc(relations, func(r *data.Relation) bool { return doc.CheckTokens(r) != nil })
	doc.Relations = make([]data.Relation, len(relations))
	for i, r := range relations {
		doc.Relations[i] = *r
	}
	doc.Locate()
	slicer := data.NewSlicer(doc.Text)
	for i, r := range relations {
		for j, part := range r.Parts() {
			located := doc.Relations[i].Parts()[j]
			switch {
			case len(part.Chars) == 0:
				*part = *located
			case part.Text == "" && doc.Text == "":
				part.Text = located.Text
			case part.Text == "":
				part.Text = slicer.Join(part.Chars) // its tokens may be another tokeniser's
			}
		}
	}
}
