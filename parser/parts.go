package parser

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"

	"github.com/hence/hence/internal/pipeline"
	"github.com/hence/hence/syntax"
)

// The kinds of part, beside one for each feature stage. A model has at most one of each.
const (
	wordsKind  = "words"
	syntaxKind = "syntax"
	votesKind  = "votes"

	encoderKind  = "encoder"  // in int8, with the adapters merged into it
	adaptersKind = "adapters" // and the heads
)

// migration rewrites a part in the next version of its layout.
type migration func(part []byte) ([]byte, error)

// kinds lists every kind of part with its migrations. The first takes version 1
// to 2, so a kind without any is at version 1.
var kinds = func() map[string][]migration {
	kinds := map[string][]migration{
		wordsKind: nil, syntaxKind: {quantizeSyntax}, votesKind: nil,
		encoderKind: nil, adaptersKind: nil,
	}
	for _, stage := range pipeline.AllStages {
		kinds[string(stage)] = nil
	}
	return kinds
}()

// quantizeSyntax takes the layers from 16-bit fixed point to int8.
func quantizeSyntax(part []byte) ([]byte, error) {
	m, err := syntax.Load(part)
	if err != nil {
		return nil, err
	}
	return m.Bytes(), nil
}

func versionOf(kind string) int { return 1 + len(kinds[kind]) }

// parts holds the content of a model by kind, in today's layouts.
type parts map[string][]byte

// partsOf takes the listed parts from a model's files, and migrates those of an earlier version.
func partsOf(listed []Part, files map[string][]byte) (parts, error) {
	found := parts{}
	for _, part := range listed {
		migrations, known := kinds[part.Kind]
		switch {
		case !known:
			return nil, fmt.Errorf("part %s is of the kind %q, which this version of hence lacks: upgrade hence",
				part.Name, part.Kind)
		case part.Version > versionOf(part.Kind):
			return nil, fmt.Errorf("part %s has version %d, but this version of hence reads up to %d: upgrade hence",
				part.Name, part.Version, versionOf(part.Kind))
		case part.Version < 1:
			return nil, fmt.Errorf("%s is damaged: part %s has no version", manifestName, part.Name)
		}
		content := files[part.Name]
		for _, migrate := range migrations[part.Version-1:] {
			var err error
			if content, err = migrate(content); err != nil {
				return nil, partError(part.Kind, err)
			}
		}
		found[part.Kind] = content
	}
	return found, nil
}

func fileOf(kind string) string { return kind + ".bin" }

func partError(kind string, err error) error { return fmt.Errorf("part %s: %w", fileOf(kind), err) }

// pack returns the files of a model in today's format. It lists the parts in the manifest.
func pack(manifest Manifest, content parts) (map[string][]byte, error) {
	files := map[string][]byte{}
	manifest.Format, manifest.Parts = FormatVersion, nil
	for _, kind := range slices.Sorted(maps.Keys(content)) {
		if part := content[kind]; part != nil {
			files[fileOf(kind)] = part
			listed := Part{fileOf(kind), kind, versionOf(kind), len(part), crc32.ChecksumIEEE(part)}
			manifest.Parts = append(manifest.Parts, listed)
		}
	}
	text, err := json.MarshalIndent(manifest, "", "  ")
	files[manifestName] = append(text, '\n')
	return files, err
}

// verify checks that the listed parts are among the files, and whole.
func verify(listed []Part, files map[string][]byte) error {
	for _, part := range listed {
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
