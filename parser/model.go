package parser

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/pipeline"
	"github.com/hence/hence/lexical"
	"github.com/hence/hence/syntax"
)

// The files of a model, beside one for each stage of the pipeline.
const (
	manifestName = "manifest.json"
	wordsPart    = "words.bin"
	syntaxPart   = "syntax.bin"
)

func partName(stage pipeline.Stage) string { return string(stage) + ".bin" }

// Model is a trained parser. It is immutable and safe for concurrent use.
type Model struct {
	manifest Manifest
	files    map[string][]byte // the manifest and the parts, which the rest points into
	stages   *pipeline.Stages
	syntax   *syntax.Model // nil in a model that learned from Stanford dependencies
}

// Manifest describes the model. The caller may change the result.
func (m *Model) Manifest() Manifest {
	manifest, _ := readManifest(m.files) // it was read once already
	return manifest
}

func readManifest(files map[string][]byte) (Manifest, error) {
	// The version is read alone first, because a newer format may give other keys other types.
	var version struct{ Format int }
	if err := json.Unmarshal(files[manifestName], &version); err != nil || version.Format < 1 {
		return Manifest{}, fmt.Errorf("%s is missing or damaged", manifestName)
	}
	if version.Format > FormatVersion {
		return Manifest{}, fmt.Errorf("the model has format %d, but this version of hence reads up to %d: upgrade hence", version.Format, FormatVersion)
	}
	var manifest Manifest
	if err := json.Unmarshal(files[manifestName], &manifest); err != nil {
		return Manifest{}, fmt.Errorf("%s is damaged: %w", manifestName, err)
	}
	return manifest, nil
}

// open makes a model of its files, which it uses in place.
func open(files map[string][]byte) (*Model, error) {
	manifest, err := readManifest(files)
	if err != nil {
		return nil, err
	}
	m := &Model{manifest: manifest, files: files, stages: &pipeline.Stages{Tuning: manifest.Tuning}}
	damaged := func(name string, err error) (*Model, error) { return nil, fmt.Errorf("part %s: %w", name, err) }
	if m.stages.Words, err = lexical.LoadWords(files[wordsPart]); err != nil {
		return damaged(wordsPart, err)
	}
	if manifest.Scheme != data.Stanford {
		if m.syntax, err = syntax.Load(files[syntaxPart]); err != nil {
			return damaged(syntaxPart, err)
		}
	}
	if m.stages.Index, err = loadIndex(files[indexPart]); err != nil {
		return damaged(indexPart, err)
	}
	for _, stage := range pipeline.AllStages {
		if err := m.stages.Load(stage, files[partName(stage)]); err != nil {
			return damaged(partName(stage), err)
		}
	}
	return m, nil
}

// assemble lists the parts in the manifest and opens the result, so that a
// model fresh from training is the very one that Load will give.
func assemble(manifest Manifest, parts map[string][]byte) (*Model, error) {
	files := maps.Clone(parts)
	maps.DeleteFunc(files, func(_ string, part []byte) bool { return part == nil })
	manifest.Format, manifest.Parts = FormatVersion, nil
	for _, name := range slices.Sorted(maps.Keys(files)) {
		manifest.Parts = append(manifest.Parts, Part{name, len(files[name]), crc32.ChecksumIEEE(files[name])})
	}
	text, err := json.MarshalIndent(manifest, "", "  ")
	if err != nil {
		return nil, err
	}
	files[manifestName] = append(text, '\n')
	return open(files)
}

// verify checks that the files are those that the manifest lists.
func verify(files map[string][]byte) error {
	manifest, err := readManifest(files)
	if err != nil {
		return err
	}
	for _, part := range manifest.Parts {
		content, present := files[part.Name]
		if !present {
			return fmt.Errorf("part %s is missing", part.Name)
		}
		if len(content) != part.Bytes || crc32.ChecksumIEEE(content) != part.CRC32 {
			return fmt.Errorf("part %s is damaged: it does not match its checksum", part.Name)
		}
	}
	return nil
}
