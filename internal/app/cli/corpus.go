package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/pdtb"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/parser"
)

// The relations files that convert writes, whose names --relations takes for a corpus too.
const (
	sharedTaskFile = "relations.json"
	pdtb2File      = "relations-pdtb2.json"
	pdtb3File      = "relations-pdtb3.json"
)

func isCorpus(folder string) bool {
	_, _, ok := pdtb.Folders(folder)
	return ok && !conll.IsDataset(folder)
}

// corpus is a folder of PDTB annotation files and their texts.
type corpus struct {
	*pdtb.Corpus
	c      *cli.Context
	folder string

	parses map[string]*data.Document // by ID; nil to run the front end
}

// openCorpus takes the texts from --raw, if the command has that flag.
func openCorpus(c *cli.Context, folder string) (*corpus, error) {
	gold, raw, _ := pdtb.Folders(folder)
	opened, err := pdtb.Open(cmp.Or(gold, folder), cmp.Or(c.String("raw"), raw))
	return &corpus{Corpus: opened, c: c, folder: folder}, err
}

// fromCorpus opens a corpus, yields what read makes of it, then reports its faults.
func fromCorpus(c *cli.Context, folder string, read func(*corpus) documents) documents {
	return func(yield func(*data.Document, error) bool) {
		source, err := openCorpus(c, folder)
		if err != nil {
			yield(nil, err)
		} else if pass(read(source), yield) {
			source.reportFaults()
		}
	}
}

// corpusTexts yields a corpus's texts alone.
func corpusTexts(c *cli.Context, folder string) documents {
	return changed(fromCorpus(c, folder, func(s *corpus) documents { return s.texts(selection{}) }), func(doc *data.Document) *data.Document {
		return &data.Document{ID: doc.ID, Text: doc.Text}
	})
}

func (s *corpus) reportFaults() {
	for _, line := range s.Faults.Lines() {
		notef(s.c, "%s", line)
	}
}

// texts yields documents with the corpus's own relations, without tokens.
func (s *corpus) texts(part selection) documents { return part.of(s.folder, s.Documents(part.holds)) }

// placed is texts with syntax, and with tokens for the relations.
func (s *corpus) placed(part selection) documents {
	model, err := parser.Builtin()
	if err != nil {
		return failed(err)
	}
	frontEnd, err := model.NewParser(parser.Options{})
	if err != nil {
		return failed(err)
	}
	return parallel.Map(s.texts(part), func(doc *data.Document) (*data.Document, error) {
		err := s.align(doc)
		if err == nil && doc.Scheme == data.NoScheme {
			err = frontEnd.Analyze(doc)
		}
		if err == nil {
			s.Place(doc)
		}
		return doc, err
	})
}

func (s *corpus) align(doc *data.Document) error {
	if s.parses == nil {
		return nil
	}
	parsed := cmp.Or(s.parses[doc.ID], s.parses[strings.TrimSuffix(doc.ID, ".txt")])
	if parsed == nil {
		return fmt.Errorf("--conllu has no document %q: name it in a '# newdoc id' line, or by its file's name", doc.ID)
	}
	return pdtb.Align(doc, parsed)
}

// annotated yields what a converted dataset would, with the relations of one of its files.
func (s *corpus) annotated(part selection, relations string) documents {
	switch strings.ToLower(relations) {
	case pdtb2File, pdtb3File:
		return s.placed(part)
	case "", sharedTaskFile:
		return changed(s.placed(part), s.SharedTask)
	case conll.NoSensesFile:
		return changed(s.annotated(part, ""), withoutSenses)
	}
	return failed(usagef("--relations %q: %s is a PDTB corpus, so use %s for CoNLL senses, or %s or %s for its own",
		relations, s.folder, sharedTaskFile, pdtb3File, pdtb2File))
}

func withoutSenses(doc *data.Document) *data.Document {
	bare := *doc
	bare.Relations = slices.Clone(doc.Relations)
	for i := range bare.Relations {
		r := &bare.Relations[i]
		if r.Type, r.Senses = "", nil; len(r.Connective.Tokens) == 0 {
			r.Connective.Text = ""
		}
	}
	return &bare
}

func changed(docs documents, change func(*data.Document) *data.Document) documents {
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
