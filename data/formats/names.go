package formats

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/pdtb"
)

// namedByPath gives the documents that are named after a file its path below the input folder.
func (r Reader) namedByPath(file string, docs Documents) Documents {
	below, err := filepath.Rel(r.root, filepath.Dir(file))
	if r.root == "" || err != nil || below == "." || isInSection(file) {
		return docs
	}
	name := strings.TrimSuffix(filepath.Base(file), ".gz")
	return changed(docs, func(doc *data.Document) *data.Document {
		if doc.ID == name || strings.HasPrefix(doc.ID, name+":") {
			doc.ID = filepath.ToSlash(below) + "/" + doc.ID
		}
		return doc
	})
}

// isInSection knows a corpus's text in its section folder, which must keep the DocID that the gold has.
func isInSection(file string) bool {
	folder, _ := filepath.Abs(filepath.Dir(file)) // without a working folder, the file cannot be read either
	if number, isWSJ := pdtb.Section(filepath.Base(file)); isWSJ && filepath.Base(folder) == fmt.Sprintf("%02d", number) {
		return true
	}
	raw := filepath.Dir(folder)
	return strings.EqualFold(filepath.Base(raw), "raw") && IsCorpus(filepath.Dir(raw))
}
