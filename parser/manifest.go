package parser

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/proposal"
)

// FormatVersion is the version of the model files that Save writes. Load reads it and all before it.
const FormatVersion = 2

// Manifest is a model's description of itself.
type Manifest struct {
	Format int    `json:"format"`
	Preset Preset `json:"preset"`
	Seed   uint64 `json:"seed"`

	Encoder *Encoder `json:"encoder,omitempty"` // nil in a model of feature stages alone

	Scheme data.Scheme    `json:"dependency_scheme"` // empty if the model reads no dependencies
	Senses data.Inventory `json:"senses"`

	// WithinSentences tells that the training data has implicit relations inside
	// sentences, as PDTB-3 does and PDTB-2 hardly does.
	WithinSentences bool `json:"implicit_within_sentences"`

	// Converted tells that the training data was converted from RST, as GDTB was. Plain
	// text then gets the PDTB3 conventions, and conventions correct the shares of implicit senses.
	Converted bool `json:"converted_from_rst,omitempty"`

	Labels   map[string][]data.Sense `json:"labels"`         // by stage
	Features map[string][]string     `json:"feature_groups"` // by stage
	Tuning   Tuning                  `json:"tuning"`

	Sources   []Source       `json:"sources"`
	Documents int            `json:"documents"`
	Relations int            `json:"relations"`
	Skipped   map[string]int `json:"skipped,omitempty"` // relations, by reason
	Dev       *DevScores     `json:"dev,omitempty"`

	ModelLabelledRelations int `json:"model_labelled_relations,omitempty"` // beside Relations

	Parts []Part `json:"parts"`
}

// Tuning is the few numbers and switches of a model.
type Tuning struct {
	Postprocessor Postprocessor `json:"postprocessor"`
	Decisions     [4]Decision   `json:"decisions"` // at a connective, AltLex phrase, sentence and clause
}

// Postprocessor says how the feature stages trim arguments, beyond the punctuation at their ends.
type Postprocessor struct {
	Gaps         bool `json:"gaps"`          // remove punctuation around a gap too
	Attribution  bool `json:"attribution"`   // remove "she added"
	AltLexInside bool `json:"altlex_inside"` // put an AltLex phrase back into Arg2
}

// Decision is the calibration and the thresholds at one kind of site.
type Decision struct {
	// The confidence in the connective and arguments is a logistic function of
	// the log-odds that the model gives them.
	Slope     float64 `json:"slope"`
	Intercept float64 `json:"intercept"`

	MinSite       float64 `json:"min_site_probability"`
	MinConfidence float64 `json:"min_confidence"`
}

func (t *Tuning) decisions() (decisions proposal.Decisions) {
	for kind, d := range t.Decisions {
		decisions[kind] = proposal.Decision(d)
	}
	return decisions
}

func (t *Tuning) setDecisions(decisions proposal.Decisions) {
	for kind, d := range decisions {
		t.Decisions[kind] = Decision(d)
	}
}

// Source is something that a model learned from.
type Source struct {
	// Use is "relations", "model-labelled", "syntax", "clusters", "vectors", "index", "encoder" or "adapters".
	Use     string `json:"use"`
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
	Name    string `json:"name"`
	Kind    string `json:"kind"`
	Version int    `json:"version"` // of the kind's layout
	Bytes   int    `json:"bytes"`
	CRC32   uint32 `json:"crc32"`
}

const manifestName = "manifest.json"

// readManifest reads a manifest of any format, and returns it as today's format has it, but for Format.
func readManifest(text []byte) (Manifest, error) {
	// The version is read alone first, because a newer format may give other keys other types.
	var version struct{ Format int }
	if err := json.Unmarshal(text, &version); err != nil || version.Format < 1 {
		return Manifest{}, fmt.Errorf("%s is missing or damaged", manifestName)
	}
	if version.Format > FormatVersion {
		return Manifest{}, fmt.Errorf("the model has format %d, but this version of hence reads up to %d: upgrade hence",
			version.Format, FormatVersion)
	}
	var manifest Manifest
	if err := json.Unmarshal(text, &manifest); err != nil {
		return Manifest{}, fmt.Errorf("%s is damaged: %w", manifestName, err)
	}
	if manifest.Format == 1 {
		migrateFormat1(&manifest)
	}
	return manifest, nil
}

// migrateFormat1 gives each part the kind that its name stood for.
func migrateFormat1(manifest *Manifest) {
	for i := range manifest.Parts {
		part := &manifest.Parts[i]
		part.Kind, part.Version = strings.TrimSuffix(part.Name, ".bin"), 1
		if part.Kind == "index" {
			part.Kind = votesKind
		}
	}
}
