package cli

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/formats"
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
	gold, err := reader(c).Gold(path, c.String("relations"))
	if err != nil {
		return nil, err
	}
	return &goldStandard{gold.Relations, gold.Documents}, nil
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
	formats.Locate(documents, sides...)
	return nil
}
