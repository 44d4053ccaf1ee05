package report

import (
	"io"

	"github.com/hence/hence/data/formats"
)

// Format is the page as an output format.
var Format = formats.Output{
	Name: "html", Extensions: []string{".html", ".htm"},
	New: func(w io.Writer, options formats.WriteOptions) formats.Writer { return NewPage(w, options.Title) },
}
