package formats

import (
	"io"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/sheet"
	"github.com/hence/hence/data/stats"
)

// Stats lists the formats of the table that has a row of counts for each document. The first is the default.
func Stats(senses data.Inventory) []Output {
	counter := stats.NewCounter(senses)
	table := func(separator sheet.Separator) func(io.Writer, WriteOptions) Writer {
		return func(w io.Writer, _ WriteOptions) Writer {
			return statsTable{sheet.NewTable(w, separator, counter.Row(new(data.Document))), counter}
		}
	}
	line := func(dst []byte, doc *data.Document) []byte { return append(counter.Row(doc).AppendJSON(dst), '\n') }
	return []Output{
		{Name: "csv", KeepsMasked: true, PerDocument: true, New: table(sheet.Comma)},
		{Name: "tsv", KeepsMasked: true, PerDocument: true, New: table(sheet.Tab)},
		{Name: "json", KeepsMasked: true, PerDocument: true, New: appending(line)},
	}
}

type statsTable struct {
	*sheet.Table
	counter *stats.Counter
}

func (t statsTable) Add(doc *data.Document) error { return t.Table.Add(t.counter.Row(doc)) }

func appending(appendDocument func([]byte, *data.Document) []byte) func(io.Writer, WriteOptions) Writer {
	return func(w io.Writer, _ WriteOptions) Writer {
		var buffer []byte
		return eachDocument(func(doc *data.Document) error {
			buffer = appendDocument(buffer[:0], doc)
			_, err := w.Write(buffer)
			return err
		})
	}
}
