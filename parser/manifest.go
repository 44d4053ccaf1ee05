package parser

import (
	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/pipeline"
)

// FormatVersion is the version of the model files that Save writes. Load reads it and all before it.
const FormatVersion = 1

// Manifest is a model's description of itself.
type Manifest struct {
	Format int    `json:"format"`
	Preset Preset `json:"preset"`
	Seed   uint64 `json:"seed"`

	Scheme data.Scheme    `json:"dependency_scheme"` // empty if the model reads no dependencies
	Senses data.Inventory `json:"senses"`

	// WithinSentences tells that the training data has implicit relations inside
	// sentences, as PDTB-3 does and PDTB-2 hardly does.
	WithinSentences bool `json:"implicit_within_sentences"`

	Labels   map[string][]data.Sense `json:"labels"`         // by stage
	Features map[string][]string     `json:"feature_groups"` // by stage
	Tuning   pipeline.Tuning         `json:"tuning"`

	Sources   []Source       `json:"sources"`
	Documents int            `json:"documents"`
	Relations int            `json:"relations"`
	Skipped   map[string]int `json:"skipped,omitempty"` // relations, by reason
	Dev       *DevScores     `json:"dev,omitempty"`

	Parts []Part `json:"parts"`
}

// Source is something that a model learned from.
type Source struct {
	Use     string `json:"use"` // "relations", "syntax", "clusters", "vectors" or "index"
	Name    string `json:"name"`
	Licence string `json:"licence,omitempty"`
}

// DevScores are F1 on the development set, by exact match under the 2015 rules.
type DevScores struct {
	Connective float64 `json:"connective"`
	Arguments  float64 `json:"arg1_arg2"`
	Parser     float64 `json:"parser"`
}

// Part is one file of a model.
type Part struct {
	Name  string `json:"name"`
	Bytes int    `json:"bytes"`
	CRC32 uint32 `json:"crc32"`
}
