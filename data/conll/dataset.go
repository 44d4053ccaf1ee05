// Package conll reads and writes the files of the CoNLL 2015 and 2016 shared
// tasks on shallow discourse parsing.
package conll

import (
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/files"
)

// NoSensesFile is the input of the sense-only task.
const NoSensesFile = "relations-no-senses.json"

var parsesFiles = []string{"parses.json", "pdtb-parses.json"}

// Dataset is a folder in the 2015 or 2016 layout. Its files may be gzipped.
type Dataset struct {
	Folder string

	// Warn, if set, is told of raw text that is missing or cannot be used.
	Warn func(message string)

	parses string
}

// Open finds the parses file of a dataset folder.
func Open(folder string) (*Dataset, error) {
	if _, err := os.ReadDir(folder); err != nil {
		return nil, err
	}
	d := &Dataset{Folder: folder}
	var err error
	d.parses, err = d.find(parsesFiles...)
	return d, err
}

// IsDataset reports whether a path is a folder with a parses file.
func IsDataset(path string) bool {
	_, err := Open(path)
	return err == nil
}

// IsParsesFile reports whether a path is the parses file of the folder that it is in.
func IsParsesFile(path string) bool {
	d, err := Open(filepath.Dir(path))
	return err == nil && d.parses == filepath.Clean(path)
}

// RelationsPath returns the file of gold relations.
func (d *Dataset) RelationsPath() (string, error) { return d.find("relations.json", "pdtb-data.json") }

// NamedRelationsPath returns a relations file that the user chose: one in the
// folder, or else a path of its own. The empty name means RelationsPath.
func (d *Dataset) NamedRelationsPath(name string) (string, error) {
	if name == "" {
		return d.RelationsPath()
	}
	path, err := d.find(name)
	if _, missing := os.Stat(name); err != nil && missing == nil {
		return name, nil
	}
	return path, err
}

// find returns the first of the named files that the folder has, in any letter case.
func (d *Dataset) find(names ...string) (string, error) {
	entries, err := os.ReadDir(d.Folder)
	if err != nil {
		return "", err
	}
	for _, name := range names {
		for _, entry := range entries {
			if strings.EqualFold(entry.Name(), name) || strings.EqualFold(entry.Name(), name+".gz") {
				return filepath.Join(d.Folder, entry.Name()), nil
			}
		}
	}
	return "", fmt.Errorf("%s: the folder has no %s", d.Folder, strings.Join(names, " or "))
}

// Documents yields the documents one at a time, with text and paragraphs from
// raw/ and without relations. Reading goes on after an error as in ReadParses.
func (d *Dataset) Documents() iter.Seq2[*data.Document, error] {
	return func(yield func(*data.Document, error) bool) {
		raw := newRawFolder(d)
		for doc, err := range files.Stream(d.parses, ReadParses) {
			if err == nil {
				err = raw.attach(doc)
			}
			if err != nil {
				doc = nil
			}
			if !yield(doc, err) {
				return
			}
		}
	}
}

// Annotated is Documents with the relations of one file attached. A relation
// whose document or tokens the dataset lacks is an error.
func (d *Dataset) Annotated(relationsPath string) iter.Seq2[*data.Document, error] {
	return func(yield func(*data.Document, error) bool) {
		pending, err := readByDocument(relationsPath)
		if err != nil {
			yield(nil, err)
			return
		}
		for doc, err := range d.Documents() {
			if err == nil {
				err = attachRelations(doc, pending[doc.ID], relationsPath)
				delete(pending, doc.ID)
			}
			if err != nil {
				yield(nil, err)
				return
			}
			if !yield(doc, nil) {
				return
			}
		}
		var first *numberedRelation
		for _, relations := range pending {
			if first == nil || relations[0].line < first.line {
				first = &relations[0]
			}
		}
		if first != nil {
			yield(nil, fmt.Errorf("%s:%d: document %q is not in %s", relationsPath, first.line, first.DocID, d.parses))
		}
	}
}

func readByDocument(path string) (map[string][]numberedRelation, error) {
	byDocument := map[string][]numberedRelation{}
	err := readRelations(path, func(r numberedRelation) { byDocument[r.DocID] = append(byDocument[r.DocID], r) })
	return byDocument, err
}

func attachRelations(doc *data.Document, relations []numberedRelation, path string) error {
	for _, r := range relations {
		if err := doc.CheckTokens(&r.Relation); err != nil {
			return fmt.Errorf("%s:%d: %w", path, r.line, err)
		}
		doc.Relations = append(doc.Relations, r.Relation)
	}
	return nil
}
