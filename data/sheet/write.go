package sheet

import (
	"bufio"
	"encoding/csv"
	"io"

	"github.com/hence/hence/internal/table"
)

// Separator is what stands between cells.
type Separator rune

// The separators of CSV and TSV.
const (
	Comma     Separator = ','
	Semicolon Separator = ';'
	Tab       Separator = '\t'
)

// writer writes cells that a spreadsheet will not compute. An error in writing is kept for flush.
type writer struct {
	buffer *bufio.Writer
	csv    *csv.Writer
}

func newWriter(w io.Writer, separator Separator) *writer {
	// The wrapper hides a buffer of the caller's, which is not ours to flush.
	buffer := bufio.NewWriter(struct{ io.Writer }{w})
	out := &writer{buffer, csv.NewWriter(buffer)}
	out.csv.Comma = rune(separator)
	return out
}

// header begins with a byte-order mark, without which Excel does not read UTF-8.
func (w *writer) header(names []string) {
	_, _ = w.buffer.WriteRune('\uFEFF')
	w.row(names)
}

func (w *writer) row(cells []string) {
	safe := make([]string, len(cells))
	for i, cell := range cells {
		safe[i] = table.DefuseFormula(cell)
	}
	_ = w.csv.Write(safe)
}

func (w *writer) flush() error {
	w.csv.Flush()
	return w.csv.Error()
}
