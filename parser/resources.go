package parser

import (
	"cmp"
	"path/filepath"

	"github.com/hence/hence/data/conllu"
	"github.com/hence/hence/implicit/crossarg"
	"github.com/hence/hence/lexical"
)

// Resources names files for training to use in place of the built-in ones. Any may be left out.
type Resources struct {
	Clusters   string   // Brown clusters
	Vectors    string   // word vectors
	MaxVectors int      // read only the first so many; lexical.DefaultVectorLimit if 0
	Index      string   // an index, to distil into a table of votes
	Parses     []string // CoNLL-U files: see TrainOptions.Parses
}

// Read sets the options from the files, and credits each in their Sources. It
// reports whether the file of vectors has more words than were read.
func (o *TrainOptions) Read(r Resources) (moreVectors bool, err error) {
	if r.Clusters != "" {
		clusters, err := lexical.ReadClusters(r.Clusters)
		if err != nil {
			return false, err
		}
		o.Clusters = &clusters
		o.Sources = append(o.Sources, SourceOf("clusters", r.Clusters))
	}
	if r.Vectors != "" {
		vectors, more, err := lexical.ReadVectors(r.Vectors, cmp.Or(r.MaxVectors, lexical.DefaultVectorLimit))
		if err != nil {
			return false, err
		}
		o.Vectors, moreVectors = &vectors, more
		o.Sources = append(o.Sources, SourceOf("vectors", r.Vectors))
	}
	if r.Index != "" {
		if o.Index, err = crossarg.DistilFile(r.Index); err != nil {
			return false, err
		}
		o.Sources = append(o.Sources, SourceOf("index", r.Index))
	}
	for _, path := range r.Parses {
		for doc, err := range conllu.ReadFile(path) {
			if err != nil {
				return false, err
			}
			o.Parses = append(o.Parses, doc)
		}
	}
	return moreVectors, nil
}

// SourceOf names a file without its folder, which may say more about the user than a model should.
func SourceOf(use, path string) Source {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return Source{Use: use, Name: filepath.Base(path)}
}
