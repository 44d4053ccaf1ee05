package parser

import (
	_ "embed"
	"fmt"
	"sync"
)

// Each part has its own variable because embed.FS would copy it, and start-up
// must not touch the pages that a short text never needs.
var (
	//go:embed builtin/manifest.json
	builtinManifest []byte
	//go:embed builtin/words.bin
	builtinWords []byte
	//go:embed builtin/syntax.bin
	builtinSyntax []byte
	//go:embed builtin/boundaries.bin
	builtinBoundaries []byte
	//go:embed builtin/connectives.bin
	builtinConnectives []byte
	//go:embed builtin/arguments.bin
	builtinArguments []byte
	//go:embed builtin/explicit.bin
	builtinExplicit []byte
	//go:embed builtin/sites.bin
	builtinSites []byte
	//go:embed builtin/implicit.bin
	builtinImplicit []byte
	//go:embed builtin/votes.bin
	builtinVotes []byte
)

func builtinFiles() map[string][]byte {
	return map[string][]byte{
		manifestName: builtinManifest, "words.bin": builtinWords, "syntax.bin": builtinSyntax,
		"boundaries.bin": builtinBoundaries, "connectives.bin": builtinConnectives, "arguments.bin": builtinArguments,
		"explicit.bin": builtinExplicit, "sites.bin": builtinSites, "implicit.bin": builtinImplicit,
		"votes.bin": builtinVotes,
	}
}

var builtin = sync.OnceValues(func() (*Model, error) {
	m, err := open(builtinFiles())
	if err != nil {
		return nil, fmt.Errorf("the built-in model: %w", err)
	}
	return m, nil
})

// Builtin returns the model that is part of the program.
func Builtin() (*Model, error) { return builtin() }

// builtinSources credits the built-in parts that a newly trained model takes over.
var builtinSources = map[string][]Source{
	"clusters": {{Use: "clusters", Name: proseName, Licence: proseLicence}},
	"vectors":  {{Use: "vectors", Name: proseName, Licence: proseLicence}},
	"index":    {{Use: "index", Name: proseName, Licence: proseLicence}},
	"syntax": {
		{Use: "syntax", Name: "GUM v11, training set (Zeldes 2017 and the GUM annotators)", Licence: "annotations CC BY 4.0; texts CC BY, BY-SA or BY-NC-SA by genre"},
		{Use: "syntax", Name: "UD English EWT, training set (Silveira et al. 2014 and the UD contributors)", Licence: "CC BY-SA 4.0"},
	},
}

const (
	proseName    = "33 million words of Wikipedia, OpenStax, OANC, Standard Ebooks, eLife, Wikinews and US government prose"
	proseLicence = "CC BY-SA 3.0, CC BY 2.5 and 4.0, CC0, OANC terms, public domain in the US"
)
