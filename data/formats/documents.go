package formats

import (
	"fmt"
	"hash/maphash"
	"iter"

	"github.com/hence/hence/data"
)

// Documents is a sequence in which an error stands in the place of what could not be read.
type Documents = iter.Seq2[*data.Document, error]

// Collect reads sequences to their ends, or to the first error.
func Collect(sources ...Documents) ([]*data.Document, error) {
	var all []*data.Document
	for _, docs := range sources {
		for doc, err := range docs {
			if err != nil {
				return nil, err
			}
			all = append(all, doc)
		}
	}
	return all, nil
}

// ByID maps each document's ID to it.
func ByID(docs []*data.Document) map[string]*data.Document {
	byID := make(map[string]*data.Document, len(docs))
	for _, doc := range docs {
		byID[doc.ID] = doc
	}
	return byID
}

// mostIDs is how many DocIDs are remembered, so that memory stays bounded on an endless stream.
const mostIDs = 1_500_000

// Distinct turns a document whose ID has been used into an error.
func (r Reader) Distinct(docs Documents) Documents {
	return func(yield func(*data.Document, error) bool) {
		seed, seen := maphash.MakeSeed(), map[uint64]struct{}{}
		for doc, err := range docs {
			if err == nil {
				id := maphash.String(seed, doc.ID)
				if _, used := seen[id]; used {
					doc, err = nil, fmt.Errorf("two documents have the DocID %.80q: rename one, or parse them apart", doc.ID)
				} else if len(seen) < mostIDs {
					seen[id] = struct{}{}
					if len(seen) == mostIDs {
						r.notef("from here on, DocIDs are checked against the first %d only", mostIDs)
					}
				}
			}
			if !yield(doc, err) {
				return
			}
		}
	}
}

// Unmasked leaves out, and names, the documents whose words are masked.
func (r Reader) Unmasked(docs Documents) Documents {
	return func(yield func(*data.Document, error) bool) {
		for doc, err := range docs {
			if err == nil && doc.Masked() {
				r.notef(maskedNote, doc.ID)
			} else if !yield(doc, err) {
				return
			}
		}
	}
}

const maskedNote = "document %q is skipped: its words are masked as underscores"

func failed(err error) Documents {
	return func(yield func(*data.Document, error) bool) { yield(nil, err) }
}

// pass yields a whole sequence, and reports whether more is wanted.
func pass(docs Documents, yield func(*data.Document, error) bool) bool {
	for doc, err := range docs {
		if !yield(doc, err) {
			return false
		}
	}
	return true
}

func changed(docs Documents, change func(*data.Document) *data.Document) Documents {
	return func(yield func(*data.Document, error) bool) {
		for doc, err := range docs {
			if err == nil {
				doc = change(doc)
			}
			if !yield(doc, err) {
				return
			}
		}
	}
}
