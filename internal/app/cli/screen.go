package cli

import (
	"fmt"
	"hash/maphash"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
)

// mostIDs is how many DocIDs are remembered, so that memory stays bounded on an endless stream.
const mostIDs = 1_500_000

// distinct turns a document whose ID has been used into an error.
func distinct(c *cli.Context, docs documents) documents {
	return func(yield func(*data.Document, error) bool) {
		seed, seen := maphash.MakeSeed(), map[uint64]struct{}{}
		for doc, err := range docs {
			if err == nil {
				id := maphash.String(seed, doc.ID)
				if _, used := seen[id]; used {
					doc, err = nil, fmt.Errorf("two documents have the DocID %q: rename one, or parse them in separate runs", doc.ID)
				} else if len(seen) < mostIDs {
					if seen[id] = struct{}{}; len(seen) == mostIDs {
						notef(c, "from here on, DocIDs are checked against the first %d only", mostIDs)
					}
				}
			}
			if !yield(doc, err) {
				return
			}
		}
	}
}

// unmasked leaves out, and names, the documents whose words are masked.
func unmasked(c *cli.Context, docs documents) documents {
	return func(yield func(*data.Document, error) bool) {
		for doc, err := range docs {
			if err == nil && doc.Masked() {
				noteMasked(c, doc)
			} else if !yield(doc, err) {
				return
			}
		}
	}
}

func noteMasked(c *cli.Context, doc *data.Document) {
	notef(c, "document %q is skipped: its words are masked as underscores", doc.ID)
}
