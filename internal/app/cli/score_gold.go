package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
)

// goldStandard is what a GOLD argument names.
type goldStandard struct {
	relations []data.Relation

	// documents reads the texts and tokens, which most figures do without. It
	// gives none for a relations file that lies outside a dataset.
	documents func() ([]*data.Document, error)
}

// loadGold reads a relations file, or a dataset folder's with --relations choosing among them.
func loadGold(c *cli.Context, path string) (*goldStandard, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if isCorpus(path) {
		return corpusGold(c, path)
	}
	folder := filepath.Dir(path)
	if info.IsDir() {
		folder = path
		if path, err = (&conll.Dataset{Folder: folder}).NamedRelationsPath(c.String("relations")); err != nil {
			return nil, err
		}
	} else if c.IsSet("relations") {
		return nil, usagef("--relations chooses a file in a dataset folder, but %s is a file already", path)
	}
	relations, err := readRelations(c, path)
	return &goldStandard{relations, sync.OnceValues(func() ([]*data.Document, error) {
		if !conll.IsDataset(folder) {
			return nil, nil
		}
		return collect(inPart(c, evaluationPart, func(part selection) documents { return part.of(folder, datasetDocuments(c, folder)) }))
	})}, err
}

func corpusGold(c *cli.Context, folder string) (*goldStandard, error) {
	docs, err := collect(annotatedDocuments(c, folder, c.String("relations")))
	gold := &goldStandard{documents: func() ([]*data.Document, error) { return docs, nil }}
	for _, doc := range docs {
		gold.relations, doc.Relations = append(gold.relations, doc.Relations...), nil
	}
	return gold, err
}

func documentsByID(documents []*data.Document) map[string]*data.Document {
	byID := make(map[string]*data.Document, len(documents))
	for _, doc := range documents {
		byID[doc.ID] = doc
	}
	return byID
}

// lacksConnectiveText reports whether a gold connective's head cannot be found without the documents.
func (g *goldStandard) lacksConnectiveText() bool {
	return slices.ContainsFunc(g.relations, func(r data.Relation) bool {
		return r.Type == data.Explicit && r.Connective.Text == "" && r.Connective.Tokens.Len() > 1
	})
}

// locate fills in the offsets and texts that relations lack, where their documents are known.
func (g *goldStandard) locate(sides ...[]data.Relation) error {
	documents, err := g.documents()
	if err != nil {
		return fmt.Errorf("reading the gold documents: %w", err)
	}
	byDocument := map[string][]*data.Relation{}
	for _, side := range sides {
		for i := range side {
			byDocument[side[i].DocID] = append(byDocument[side[i].DocID], &side[i])
		}
	}
	for _, doc := range documents {
		locateIn(*doc, byDocument[doc.ID])
	}
	return nil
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
