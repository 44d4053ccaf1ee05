package formats

import (
	"fmt"
	"io"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/table"
)

// ANSI colours.
const (
	bold   = "1"
	faint  = "2"
	yellow = "1;33"
	blue   = "34"
	green  = "32"
)

func newTerminal(w io.Writer, options WriteOptions) Writer {
	return eachDocument(func(doc *data.Document) error { return writeForReading(w, doc, options.Colour) })
}

// writeForReading prints a document's relations for a person to read.
func writeForReading(w io.Writer, doc *data.Document, colour bool) error {
	paint := func(code, s string) string {
		s = table.OneLine(s)
		if colour {
			return "\x1b[" + code + "m" + s + "\x1b[0m"
		}
		return s
	}
	var b strings.Builder
	if len(doc.Relations) == 0 {
		fmt.Fprintf(&b, "%s\n\n", paint(faint, doc.ID+": no relations"))
	}
	slicer := data.NewSlicer(doc.Text)
	argument := func(part *data.Part) string {
		if doc.Text == "" || len(part.Chars) < 2 {
			return part.Text
		}
		pieces := make([]string, len(part.Chars))
		for i, r := range part.Chars {
			pieces[i] = slicer.Slice(r)
		}
		return strings.Join(pieces, " … ")
	}
	for i := range doc.Relations {
		r := &doc.Relations[i]
		fmt.Fprintf(&b, "%s %s %s\n", paint(faint, fmt.Sprintf("%s #%d", doc.ID, r.ID)), paint(bold, string(r.Sense())),
			paint(faint, fmt.Sprintf("(%s, %.2f)", r.Type, r.Confidence)))
		fmt.Fprintf(&b, "  Arg1  %s\n", paint(blue, argument(&r.Arg1)))
		if len(r.Connective.Tokens) > 0 {
			fmt.Fprintf(&b, "        %s\n", paint(yellow, argument(&r.Connective)))
		} else if r.Connective.Text != "" {
			fmt.Fprintf(&b, "        %s\n", paint(faint, "["+r.Connective.Text+"]"))
		}
		fmt.Fprintf(&b, "  Arg2  %s\n", paint(green, argument(&r.Arg2)))
		for _, p := range r.Probabilities {
			fmt.Fprintf(&b, "        %s\n", paint(faint, fmt.Sprintf("%.4f %s", p.Probability, p.Sense)))
		}
		b.WriteByte('\n')
	}
	_, err := io.WriteString(w, b.String())
	return err
}
