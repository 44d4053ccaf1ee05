package pdtb

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"os"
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
	annotations []string
}

// Folders finds the annotations (gold/ or ann/) and the texts (raw/) in a
// corpus folder, or in its data/ as the LDC ships it.
func Folders(folder string) (gold, raw string, ok bool) {
	for _, root := range []string{folder, child(folder, "data")} {
		if gold, raw = child(root, "gold", "ann"), child(root, "raw"); gold != "" && raw != "" {
			return gold, raw, true
		}
	}
	return "", "", false
}

// child returns the first of the named folders that a folder has, in any letter case, or "".
func child(folder string, names ...string) string {
	entries, _ := os.ReadDir(folder) // what cannot be read is no corpus
	for _, name := range names {
		for _, e := range entries {
			if strings.EqualFold(e.Name(), name) && !e.Type().IsRegular() {
				return filepath.Join(folder, e.Name())
			}
		}
	}
	return ""
}

// Open pairs the files below two folders by name, whatever subfolders they are
// in. A document's ID is the name of its raw file.
func Open(gold, raw string) (*Corpus, error) {
	texts, err := filesBelow(raw)
	if err != nil {
		return nil, err
	}
	annotations, err := filesBelow(gold)
	if err != nil {
		return nil, err
	}
	if len(annotations) == 0 {
		return nil, fmt.Errorf("%s holds no annotation file", gold)
	}
	c, entries := new(Corpus), map[string]*entry{}
	for _, stem := range slices.Sorted(maps.Keys(annotations)) {
		name := documentOf(stem)
		text := cmp.Or(texts[stem], texts[name])
		if text == "" {
			return nil, fmt.Errorf("%s has no text of the same name in %s: add the text, or remove the file", annotations[stem], raw)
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

// isHousekeeping reports whether a file is hidden, or the Annotator's own, like adjudication_groups.xml.
func isHousekeeping(name string) bool {
	return strings.HasPrefix(name, ".") || strings.EqualFold(filepath.Ext(name), ".xml")
}

// filesBelow maps the stem of each annotation or text file to its path.
func filesBelow(folder string) (map[string]string, error) {
	paths := map[string]string{}
	var walk func(folder string, depth int) error
	walk = func(folder string, depth int) error {
		const deepest = 8 // ends a loop of links
		entries, err := os.ReadDir(folder)
		if err != nil {
			return err
		}
		for _, e := range entries {
			path, stem := filepath.Join(folder, e.Name()), stemOf(e.Name())
			switch info, _ := os.Stat(path); { // a file that cannot be read is reported when it is
			case isHousekeeping(e.Name()):
			case info != nil && info.IsDir() && depth == deepest:
				return fmt.Errorf("%s lies more than %d folders deep: move it, or remove the link that leads there", path, deepest)
			case info != nil && info.IsDir():
				if err := walk(path, depth+1); err != nil {
					return err
				}
			case paths[stem] != "":
				return fmt.Errorf("%s and %s name the same document: rename or remove one", paths[stem], path)
			default:
				paths[stem] = path
			}
		}
		return nil
	}
	return paths, walk(folder, 0)
}

func stemOf(name string) string {
	name = strings.ToLower(name)
	for _, extension := range []string{".gz", ".pipe", ".ann", ".txt"} {
		name = strings.TrimSuffix(name, extension)
	}
	return name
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
