package formats

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/pdtb"
	"github.com/hence/hence/internal/parallel"
)

// The relations files of a converted corpus. Annotated takes these names for the corpus itself too.
const (
	sharedTaskFile = "relations.json"
	pdtb2File      = "relations-pdtb2.json"
	pdtb3File      = "relations-pdtb3.json"
)

// IsCorpus reports whether a folder holds PDTB annotation files and their texts.
func IsCorpus(folder string) bool {
	_, _, ok := pdtb.Folders(folder)
	return ok && !conll.IsDataset(folder)
}

// corpus is a PDTB corpus that is being read.
type corpus struct {
	*pdtb.Corpus
	reader Reader
	folder string
	parses map[string]*data.Document // by ID; nil to run the front end
}

// openCorpus takes the texts from raw, unless that is empty.
func (r Reader) openCorpus(folder, raw string) (*corpus, error) {
	gold, ownRaw, _ := pdtb.Folders(folder)
	opened, err := pdtb.Open(cmp.Or(gold, folder), cmp.Or(raw, ownRaw))
	return &corpus{Corpus: opened, reader: r, folder: folder}, err
}

// fromCorpus opens a corpus, yields what read makes of it, then reports its faults.
func (r Reader) fromCorpus(folder string, read func(*corpus) Documents) Documents {
	return func(yield func(*data.Document, error) bool) {
		c, err := r.openCorpus(folder, "")
		if err != nil {
			yield(nil, err)
		} else if pass(read(c), yield) {
			c.reportFaults()
		}
	}
}

func corpusDocuments(r Reader, folder string) Documents {
	return changed(r.fromCorpus(folder, (*corpus).texts), func(doc *data.Document) *data.Document {
		return &data.Document{ID: doc.ID, Text: doc.Text}
	})
}

func annotatedCorpus(r Reader, folder, relations string) Documents {
	return r.fromCorpus(folder, func(c *corpus) Documents { return c.annotated(relations) })
}

func (c *corpus) reportFaults() {
	for _, line := range c.Faults.Lines() {
		c.reader.notef("%s", line)
	}
}

// texts yields documents with the corpus's own relations, without tokens.
func (c *corpus) texts() Documents { return c.Documents(c.reader.Split.Holds) }

// placed is texts with syntax, and with tokens for the relations.
func (c *corpus) placed() Documents {
	return parallel.Map(c.texts(), func(doc *data.Document) (*data.Document, error) {
		if err := c.analyze(doc); err != nil {
			return nil, err
		}
		c.Place(doc)
		return doc, nil
	})
}

func (c *corpus) analyze(doc *data.Document) error {
	if c.parses != nil {
		parsed := cmp.Or(c.parses[doc.ID], c.parses[strings.TrimSuffix(doc.ID, ".txt")])
		if parsed == nil {
			return fmt.Errorf("--conllu has no document %q: name it in a '# newdoc id' line, or by its file's name", doc.ID)
		}
		if err := pdtb.Align(doc, parsed); err != nil {
			return err
		}
	}
	switch {
	case doc.Scheme != data.NoScheme:
		return nil
	case c.reader.Analyze == nil:
		return optionf("the texts of %s need tokens and syntax: set Reader.Analyze", c.folder)
	}
	return c.reader.Analyze(doc)
}

// annotated yields what a converted dataset would, with the relations of one of its files.
func (c *corpus) annotated(relations string) Documents {
	switch strings.ToLower(relations) {
	case pdtb2File, pdtb3File:
		return c.placed()
	case "", sharedTaskFile:
		return changed(c.placed(), c.SharedTask)
	case conll.NoSensesFile:
		return changed(c.annotated(""), withoutSenses)
	}
	return failed(optionf("--relations %q: %s is a PDTB corpus, so use %s for CoNLL senses, or %s or %s for its own",
		relations, c.folder, sharedTaskFile, pdtb3File, pdtb2File))
}

func withoutSenses(doc *data.Document) *data.Document {
	bare := *doc
	bare.Relations = slices.Clone(doc.Relations)
	for i := range bare.Relations {
		r := &bare.Relations[i]
		r.Type, r.Senses = "", nil
		if len(r.Connective.Tokens) == 0 {
			r.Connective.Text = ""
		}
	}
	return &bare
}
