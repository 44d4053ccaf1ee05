package formats

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conllu"
	"github.com/hence/hence/data/disrpt"
	"github.com/hence/hence/data/pdtb"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/parallel"
)

var wordsExtensions = []string{".conllu", ".tok"}

// IsDISRPT reports whether a path is named like one of DISRPT's files.
func IsDISRPT(path string) bool {
	return Extension(path) == RelsExtension || slices.Contains(wordsExtensions, Extension(path))
}

// ReadLabelled reads a .conllu or .tok file with its Conn labels.
func ReadLabelled(path string) (docs []conllu.Annotated, err error) {
	for doc, err := range files.Stream(path, conllu.ReadAnnotated) {
		if err != nil {
			return nil, explain(err, path, conlluKind)
		}
		docs = append(docs, doc)
	}
	return docs, nil
}

// sibling finds the file of the same name with the first of some extensions, which may be the file itself.
func sibling(path string, extensions ...string) (string, error) {
	if slices.Contains(extensions, Extension(path)) {
		return path, nil
	}
	if _, err := os.Stat(path); err != nil {
		return "", err
	}
	entries, err := os.ReadDir(filepath.Dir(path))
	if err != nil {
		return "", err
	}
	stem := func(name string) string {
		return strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(filepath.Base(name)), ".gz"), Extension(name))
	}
	for _, extension := range extensions {
		for _, entry := range entries {
			if stem(entry.Name()) == stem(path) && Extension(entry.Name()) == extension {
				return filepath.Join(filepath.Dir(path), entry.Name()), nil
			}
		}
	}
	return "", fmt.Errorf("%s has no %s file of the same name beside it", path, strings.Join(extensions, " or "))
}

func disrptDocuments(r Reader, path string) Documents {
	words, err := sibling(path, wordsExtensions...)
	if err != nil {
		return failed(err)
	}
	return files.Stream(words, r.decoded)
}

// annotatedDISRPT has the corpus's own senses by default, because the task's labels need them.
func annotatedDISRPT(r Reader, path, relations string) Documents {
	own := func(yield func(*data.Document, error) bool) {
		docs, err := r.readDISRPT(path)
		if err != nil {
			yield(nil, err)
			return
		}
		pass(parallel.Each(docs), yield)
	}
	switch strings.ToLower(relations) {
	case "", pdtb3File:
		return own
	case sharedTaskFile:
		return changed(own, new(pdtb.Corpus).SharedTask)
	}
	return failed(optionf("--relations %q: %s is a DISRPT file, so use %s for its own senses, or %s for CoNLL senses",
		relations, path, pdtb3File, sharedTaskFile))
}

// readDISRPT joins a .rels file and its .conllu or .tok file, given either.
func (r Reader) readDISRPT(path string) ([]*data.Document, error) {
	rels, err := sibling(path, RelsExtension)
	if err != nil {
		return nil, fmt.Errorf("%w: give a dataset folder, a PDTB corpus, or DISRPT's files together", err)
	}
	words, err := sibling(path, wordsExtensions...)
	if err != nil {
		return nil, fmt.Errorf("%w: the words and connectives are in that file", err)
	}
	rows, err := ReadRels(rels)
	if err != nil {
		return nil, err
	}
	labelled, err := ReadLabelled(words)
	if err != nil {
		return nil, err
	}
	docs, err := Collect(parallel.Map(r.Distinct(disrptDocuments(r, words)), r.withSyntax))
	if err != nil {
		return nil, err
	}
	if err := checkRowsHaveDocuments(rows, ByID(docs), rels, words); err != nil {
		return nil, err
	}
	var leftOut []*disrpt.Row
	rowsOf := rowsByDocument(rows)
	for i, doc := range docs {
		unusable, err := disrpt.Annotate(doc, disrpt.Connectives(labelled[i]), rowsOf[doc.ID])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", rels, err)
		}
		leftOut = append(leftOut, unusable...)
	}
	if len(leftOut) > 0 {
		r.notef("rows left out for lack of a rel_type, a PDTB sense in orig_label, or a labelled connective: %d, such as %s:%d",
			len(leftOut), rels, leftOut[0].Line)
	}
	return docs, nil
}

func (r Reader) withSyntax(doc *data.Document) (*data.Document, error) {
	switch {
	case doc.Scheme != data.NoScheme || doc.Masked():
		return doc, nil
	case r.Analyze == nil:
		return nil, optionf("document %s needs sentences and syntax: set Reader.Analyze", doc.ID)
	}
	return doc, r.Analyze(doc)
}
