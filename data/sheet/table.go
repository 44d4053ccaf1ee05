package sheet

import (
	"bufio"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"slices"
)

// mostColumns is Excel's limit.
const mostColumns = 16384

// Table writes rows that need not have the same columns. The header is known
// only at the end, so until then the rows wait in a temporary file.
type Table struct {
	out     *writer
	names   []string       // in the order of the header
	slots   map[string]int // where a waiting row has each column
	file    *os.File
	buffer  *bufio.Writer
	encoder *gob.Encoder
	rows    int
}

// NewTable starts a table that has at least the columns of a model row. Close ends it.
func NewTable(w io.Writer, separator Separator, model Row) *Table {
	t := &Table{out: newWriter(w, separator), slots: map[string]int{}}
	t.addColumns(model)
	return t
}

// Add takes a row. A new column goes after the one that it follows in that row.
func (t *Table) Add(row Row) error {
	t.addColumns(row)
	if len(t.names) > mostColumns {
		return fmt.Errorf("the table would have more than %d columns: leave some keys out of the input", mostColumns)
	}
	if t.file == nil {
		if err := t.createFile(); err != nil {
			return err
		}
	}
	cells := make([]string, len(t.names))
	for _, cell := range row {
		cells[t.slots[cell.Name]] = cell.Value
	}
	t.rows++
	return t.encoder.Encode(cells)
}

func (t *Table) addColumns(row Row) {
	for i, cell := range row {
		if _, known := t.slots[cell.Name]; known || len(t.names) > mostColumns {
			continue
		}
		t.slots[cell.Name] = len(t.names)
		t.names = slices.Insert(t.names, slices.Index(t.names, row[max(0, i-1)].Name)+1, cell.Name)
	}
}

func (t *Table) createFile() (err error) {
	if t.file, err = os.CreateTemp("", "hence-rows"); err != nil {
		return err
	}
	_ = os.Remove(t.file.Name()) // so that nothing is left after an error; Windows waits for Close
	t.buffer = bufio.NewWriter(t.file)
	t.encoder = gob.NewEncoder(t.buffer)
	return nil
}

// Close writes the table. The underlying writer stays open.
func (t *Table) Close() error {
	t.out.header(t.names)
	if t.file == nil {
		return t.out.flush()
	}
	defer os.Remove(t.file.Name())
	defer t.file.Close()
	if err := t.buffer.Flush(); err != nil {
		return err
	}
	if _, err := t.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	decoder, ordered := gob.NewDecoder(t.file), make([]string, len(t.names))
	for range t.rows {
		var cells []string
		if err := decoder.Decode(&cells); err != nil {
			return err
		}
		cells = append(cells, make([]string, len(t.names)-len(cells))...)
		for i, name := range t.names {
			ordered[i] = cells[t.slots[name]]
		}
		t.out.row(ordered)
	}
	return t.out.flush()
}
