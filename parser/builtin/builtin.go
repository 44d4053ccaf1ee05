// Package builtin holds the files of the built-in model. Programs use parser.Builtin instead.
package builtin

import (
	"cmp"
	_ "embed"

	"github.com/hence/hence/implicit/crossarg"
	"github.com/hence/hence/lexical"
	"github.com/hence/hence/syntax"
)

// Each part has its own variable because embed.FS would copy it, and start-up
// must not touch the pages that a short text never needs.
var (
	//go:embed manifest.json
	manifestFile []byte
	//go:embed words.bin
	wordsFile []byte
	//go:embed syntax.bin
	syntaxFile []byte
	//go:embed boundaries.bin
	boundariesFile []byte
	//go:embed connectives.bin
	connectivesFile []byte
	//go:embed arguments.bin
	argumentsFile []byte
	//go:embed explicit.bin
	explicitFile []byte
	//go:embed sites.bin
	sitesFile []byte
	//go:embed implicit.bin
	implicitFile []byte
	//go:embed votes.bin
	votesFile []byte
)

// Files returns the model's files by name. Their content must not be changed.
func Files() map[string][]byte {
	return map[string][]byte{
		"manifest.json":   manifestFile,
		"words.bin":       wordsFile,
		"syntax.bin":      syntaxFile,
		"boundaries.bin":  boundariesFile,
		"connectives.bin": connectivesFile,
		"arguments.bin":   argumentsFile,
		"explicit.bin":    explicitFile,
		"sites.bin":       sitesFile,
		"implicit.bin":    implicitFile,
		"votes.bin":       votesFile,
	}
}

// Syntax returns the built-in front end.
func Syntax() (*syntax.Model, error) { return syntax.Load(syntaxFile) }

// Votes returns the built-in table of votes.
func Votes() (*crossarg.Table, error) { return crossarg.LoadTable(votesFile) }

// WordsWith pairs clusters with vectors. Either is the built-in one if nil.
func WordsWith(clusters *lexical.Clusters, vectors *lexical.Vectors) (*lexical.Words, error) {
	own, err := lexical.LoadWords(wordsFile)
	if err != nil {
		return nil, err
	}
	return lexical.NewWords(*cmp.Or(clusters, &own.Clusters), *cmp.Or(vectors, &own.Vectors)), nil
}
