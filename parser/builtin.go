package parser

import (
	"fmt"
	"sync"

	"github.com/hence/hence/parser/builtin"
)

var openBuiltin = sync.OnceValues(func() (*Model, error) {
	m, err := open(builtin.Files())
	if err != nil {
		return nil, fmt.Errorf("the built-in model: %w", err)
	}
	return m, nil
})

// Builtin returns the model that is part of the program.
func Builtin() (*Model, error) { return openBuiltin() }

// builtinSources credits the built-in parts that a newly trained model takes over.
var builtinSources = map[string][]Source{
	"clusters": {{Use: "clusters", Name: proseName, Licence: proseLicence}},
	"vectors":  {{Use: "vectors", Name: proseName, Licence: proseLicence}},
	"index":    {{Use: "index", Name: proseName, Licence: proseLicence}},
	"syntax": {
		{
			Use:     "syntax",
			Name:    "GUM v11, training set (Zeldes 2017 and the GUM annotators)",
			Licence: "annotations CC BY 4.0; texts CC BY, BY-SA or BY-NC-SA by genre",
		},
		{
			Use:     "syntax",
			Name:    "UD English EWT, training set (Silveira et al. 2014 and the UD contributors)",
			Licence: "CC BY-SA 4.0",
		},
		{Use: "syntax", Name: proseName, Licence: proseLicence},
	},
}

const (
	proseName    = "33 million words of Wikipedia, OpenStax, OANC, Standard Ebooks, eLife, Wikinews and US government prose"
	proseLicence = "CC BY-SA 3.0, CC BY 2.5 and 4.0, CC0, OANC terms, public domain in the US"
)
