package formats

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/pdtb"
)

// Split selects one part of a division of the WSJ sections. The zero value selects every document.
type Split struct {
	name     string
	sections pdtb.Split
	part     int  // in pdtb.Parts
	named    bool // the user chose the part
}

const trainPart, devPart = 0, 1

// ParseSplit reads what pdtb.ParseSplit does, followed by :train, :dev (the
// default) or :test. The empty text gives the zero Split.
func ParseSplit(text string) (Split, error) {
	if text == "" {
		return Split{}, nil
	}
	name, part, _ := strings.Cut(strings.ToLower(text), ":")
	sections, err := pdtb.ParseSplit(name)
	if err != nil {
		return Split{}, optionf("--split: %v", err)
	}
	split := Split{name: name, sections: sections, part: devPart, named: part != ""}
	if split.named {
		split.part = slices.Index(pdtb.Parts[:], part)
	}
	if split.part < 0 {
		return Split{}, optionf("--split %q: after the colon, use train, dev or test", text)
	}
	return split, nil
}

// Training returns the reader of the train sections, whichever part the split names.
func (r Reader) Training() Reader {
	r.Split.named = r.Split.named && r.Split.part == trainPart
	r.Split.part = trainPart
	return r
}

// String returns a name such as "ji:dev", or "" for the zero Split.
func (s Split) String() string {
	if s.name == "" {
		return ""
	}
	return s.name + ":" + pdtb.Parts[s.part]
}

// Holds reports whether a document is selected.
func (s Split) Holds(docID string) bool { return s.name == "" || s.sections[s.part].Holds(docID) }

func (s Split) missingFrom(source string) error {
	return fmt.Errorf("%s has no document in the sections of %s: --split goes by names such as wsj_2300", source, s)
}

// selected leaves out the documents of other parts. Finding none is an error.
func (r Reader) selected(source string, docs Documents) Documents {
	if r.Split.name == "" {
		return docs
	}
	if !r.Split.named {
		r.notef("reading the sections of %s", r.Split)
	}
	return func(yield func(*data.Document, error) bool) {
		found := false
		for doc, err := range docs {
			if err == nil && !r.Split.Holds(doc.ID) {
				continue
			}
			found = true
			if !yield(doc, err) {
				return
			}
		}
		if !found {
			yield(nil, r.Split.missingFrom(source))
		}
	}
}
