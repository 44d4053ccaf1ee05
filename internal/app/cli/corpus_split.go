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
)

// The parts of a split that a command takes when --split names none.
const (
	trainingPart   = "train"
	evaluationPart = "dev"
)

func splitFlag() cli.Flag {
	return &cli.StringFlag{
		Name:  "split",
		Usage: "take the WSJ sections of `SPLIT` (conll, ji, lin, fold1 to fold12, or like 2-22/0-1/23-24); add :train, :dev or :test to choose the part that is not trained on",
		Action: func(c *cli.Context, _ string) error {
			_, err := selected(c, evaluationPart)
			return err
		},
	}
}

// selection is the documents of one part of --split. The zero value is all documents.
type selection struct {
	name     string
	sections pdtb.Sections
}

// selected returns a part of --split: the training part, or else the one that the flag names, if it does.
func selected(c *cli.Context, part string) (selection, error) {
	if c.String("split") == "" {
		return selection{}, nil
	}
	name, named, _ := strings.Cut(strings.ToLower(c.String("split")), ":")
	split, err := pdtb.ParseSplit(name)
	if err != nil {
		return selection{}, usagef("--split: %v", err)
	}
	if part != trainingPart {
		part = cmp.Or(named, part)
	}
	index := slices.Index(pdtb.Parts[:], part)
	if index < 0 {
		return selection{}, usagef("--split %q: after the colon, use train, dev or test", c.String("split"))
	}
	return selection{name + ":" + part, split[index]}, nil
}

// inPart calls read with a part of --split, and says which it is if the flag does not.
func inPart(c *cli.Context, part string, read func(selection) documents) documents {
	chosen, err := selected(c, part)
	if err != nil {
		return failed(err)
	}
	if chosen.name != "" && !strings.EqualFold(chosen.name, c.String("split")) {
		notef(c, "reading the sections of %s", chosen.name)
	}
	return read(chosen)
}

func (s selection) holds(docID string) bool { return s.name == "" || s.sections.Holds(docID) }

// of leaves out the other documents. Finding none is an error.
func (s selection) of(source string, docs documents) documents {
	return func(yield func(*data.Document, error) bool) {
		found := s.name == ""
		for doc, err := range docs {
			if err != nil || s.holds(doc.ID) {
				if found = true; !yield(doc, err) {
					return
				}
			}
		}
		if !found {
			yield(nil, s.missingFrom(source))
		}
	}
}

func (s selection) missingFrom(source string) error {
	return fmt.Errorf("%s has no document in the sections of %s: --split goes by names such as wsj_2300", source, s.name)
}

// readRelations reads a relations file, less what --split leaves out.
func readRelations(c *cli.Context, path string) ([]data.Relation, error) {
	part, err := selected(c, evaluationPart)
	if err != nil {
		return nil, err
	}
	all, err := conll.ReadRelations(path)
	kept := slices.DeleteFunc(all, func(r data.Relation) bool { return !part.holds(r.DocID) })
	if err == nil && len(all) > 0 && len(kept) == 0 {
		err = part.missingFrom(path)
	}
	return kept, err
}
