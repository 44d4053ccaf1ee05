// Package accurate holds what the program carries of the accurate model: all but
// its encoder, which is downloaded. Programs use parser.Accurate instead.
package accurate

import _ "embed"

// The files of the model, which must not be changed.
var (
	//go:embed manifest.json
	Manifest []byte
	//go:embed adapters.bin
	Adapters []byte
)
