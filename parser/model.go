package parser

import (
	"bytes"

	"github.com/hence/hence/argid"
	"github.com/hence/hence/data"
	"github.com/hence/hence/implicit/crossarg"
	"github.com/hence/hence/internal/mapped"
	"github.com/hence/hence/internal/pipeline"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/lexical"
	"github.com/hence/hence/syntax"
)

// Model is a trained parser. It is immutable and safe for concurrent use.
type Model struct {
	manifest Manifest
	stored   []byte       // the manifest as the file has it
	parts    parts        // which the rest points into
	file     *mapped.File // which the parts lie in, if any

	words   *lexical.Words
	syntax  *syntax.Model   // nil in a model that learned from Stanford dependencies
	votes   *crossarg.Table // nil for none
	learned proposal.System
}

// Manifest describes the model. The caller may change the result.
func (m *Model) Manifest() Manifest {
	manifest, _ := readManifest(m.stored) // it was read once already
	return manifest
}

// Close releases the file of a model that Load gave. Nothing may use the model
// afterwards. A program that keeps its models to the end need not call it.
func (m *Model) Close() error { return m.file.Close() }

// open makes a model of its files, which it uses in place.
func open(files map[string][]byte) (m *Model, err error) {
	m = &Model{stored: bytes.Clone(files[manifestName])}
	if m.manifest, err = readManifest(m.stored); err != nil {
		return nil, err
	}
	if m.parts, err = partsOf(m.manifest.Parts, files); err != nil {
		return nil, err
	}
	if m.words, err = lexical.LoadWords(m.parts[wordsKind]); err != nil {
		return nil, partError(wordsKind, err)
	}
	if m.manifest.Scheme != data.Stanford {
		if m.syntax, err = syntax.Load(m.parts[syntaxKind]); err != nil {
			return nil, partError(syntaxKind, err)
		}
	}
	if part := m.parts[votesKind]; part != nil {
		if m.votes, err = crossarg.LoadTable(part); err != nil {
			return nil, partError(votesKind, err)
		}
	}
	m.learned.Decisions = m.manifest.Tuning.decisions()
	if m.learned.Model, err = m.openProposer(); err != nil {
		return nil, err
	}
	return m, nil
}

// openProposer opens the parts that propose relations.
func (m *Model) openProposer() (proposal.Model, error) {
	finisher := argid.Finisher(m.manifest.Tuning.Postprocessor)
	stages, err := pipeline.Load(m.parts, pipeline.Given{Words: m.words, Votes: m.votes, Finisher: finisher})
	if err != nil || m.manifest.Encoder == nil {
		return stages, err
	}
	encoder, err := m.openEncoder()
	return proposal.Vote{Lead: encoder, Second: stages}, err
}

// assemble lists the parts in the manifest and opens the result, so that a
// model fresh from training is the very one that Load will give.
func assemble(manifest Manifest, content parts) (*Model, error) {
	files, err := pack(manifest, content)
	if err != nil {
		return nil, err
	}
	return open(files)
}
