package pdtb

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/files"
)

// Corpus is annotation files, each with its raw text.
type Corpus struct {
	// Faults grows as the documents are read and placed.
	Faults Faults

	// PDTB2 tells, once the documents are read, that rows were in that format.
	PDTB2 bool

	entries []entry
}

type entry struct {
	id, raw     string
	annotations []annotation
}

// annotation is the rows that one file has for a document.
type annotation struct {
	path string
	rows func() ([]Row, error)
}

// Open pairs annotations with the texts below a folder by name, whatever
// subfolders they are in. gold is a folder or one file, such as pdtb2.csv.
// A document's ID is the name of its raw file.
func Open(gold, raw string) (*Corpus, error) {
	texts, err := filesBelow(raw)
	if err != nil {
		return nil, err
	}
	annotations, err := annotationsIn(gold)
	if err != nil {
		return nil, err
	}
	c, entries := new(Corpus), map[string]*entry{}
	for _, stem := range slices.Sorted(maps.Keys(annotations)) {
		name := documentOf(stem)
		text := cmp.Or(texts[stem], texts[name])
		if text == "" {
			return nil, fmt.Errorf("%s has no text of the same name, %s, in %s: add the text, or remove its annotations",
				annotations[stem].path, stem, raw)
		}
		if entries[name] == nil {
			entries[name] = &entry{id: documentOf(strings.TrimSuffix(filepath.Base(text), ".gz")), raw: text}
		}
		if err := sameText(entries[name].raw, text); err != nil {
			return nil, err
		}
		entries[name].annotations = append(entries[name].annotations, annotations[stem])
	}
	for stem, text := range texts {
		if entries[documentOf(stem)] == nil {
			c.Faults.add("raw files left out for lack of an annotation file", text)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		c.entries = append(c.entries, *entries[name])
	}
	return c, nil
}

// annotationsIn maps the stem of each document's name to its rows.
func annotationsIn(gold string) (map[string]annotation, error) {
	paths, err := filesBelow(gold)
	if err != nil {
		return nil, err
	}
	annotations := map[string]annotation{}
	for _, stem := range slices.Sorted(maps.Keys(paths)) {
		path := paths[stem]
		found := map[string]annotation{stem: {path, func() ([]Row, error) { return readFile(path, ReadRows) }}}
		if isTable(path) {
			if found, err = annotationsInCSV(path); err != nil {
				return nil, err
			}
		}
		for _, name := range slices.Sorted(maps.Keys(found)) {
			if other, twice := annotations[name]; twice {
				return nil, fmt.Errorf("%s and %s both annotate %s: remove one", other.path, path, name)
			}
			annotations[name] = found[name]
		}
	}
	if len(annotations) == 0 {
		return nil, fmt.Errorf("%s holds no annotations", gold)
	}
	return annotations, nil
}

func annotationsInCSV(path string) (map[string]annotation, error) {
	rows, err := readFile(path, readCSV)
	rowsOf, annotations := map[string][]Row{}, map[string]annotation{}
	for _, row := range rows {
		id := row.DocID
		rowsOf[id] = append(rowsOf[id], row)
		annotations[id] = annotation{path, func() ([]Row, error) { return rowsOf[id], nil }}
	}
	return annotations, err
}

// halfMark ends the names of the two files between which TED-MDB divides the relations of one talk.
var halfMark = regexp.MustCompile(`(?i)_(?:inter|intra)(\.txt)?$`)

func documentOf(name string) string { return halfMark.ReplaceAllString(name, "$1") }

func sameText(path, other string) error {
	if path == other {
		return nil
	}
	text, err := files.ReadVerbatim(path)
	otherText, otherErr := files.ReadVerbatim(other)
	if err := cmp.Or(err, otherErr); err != nil || text == otherText {
		return err
	}
	return fmt.Errorf("%s and %s are named as one document, but their texts differ: rename one", path, other)
}

// Documents yields the documents that keep accepts, in the order of their names,
// with text and relations but no tokens. Relations are numbered through the
// whole selection. An error ends the sequence.
func (c *Corpus) Documents(keep func(id string) bool) iter.Seq2[*data.Document, error] {
	return func(yield func(*data.Document, error) bool) {
		number := 0
		for _, e := range c.entries {
			if !keep(e.id) {
				continue
			}
			doc, err := c.read(e)
			if err != nil {
				yield(nil, err)
				return
			}
			for i := range doc.Relations {
				number++
				doc.Relations[i].ID = number
			}
			if !yield(doc, nil) {
				return
			}
		}
	}
}
