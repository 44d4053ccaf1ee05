package formats

import (
	"fmt"
	"io"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/disrpt"
	"github.com/hence/hence/data/pdtb"
	"github.com/hence/hence/data/sheet"
	"github.com/hence/hence/internal/files"
)

// Writer writes documents and their relations in one format. Close ends the output, but not the stream under it.
type Writer interface {
	Add(*data.Document) error
	Close() error
}

// WriteOptions is what some formats need beside the documents.
type WriteOptions struct {
	Title  string               // of a page
	Source string               // the file that the text was read from, if the output is to lie beside it
	Colour bool                 // use a terminal's colours
	Note   func(message string) // if set, is told of what is left out
}

func (o WriteOptions) notef(format string, values ...any) {
	if o.Note != nil {
		o.Note(fmt.Sprintf(format, values...))
	}
}

// Output is a format that can be written.
type Output struct {
	Name         string
	Extensions   []string // of the files that are taken to want it
	KeepsMasked  bool     // masked documents are written too: a scorer expects every token of the input
	FinestSenses bool     // the default is the model's own senses, not CoNLL's
	PerDocument  bool     // each document has its own line, so two may share an ID
	New          func(io.Writer, WriteOptions) Writer

	addToFolder func(folder string, doc *data.Document) error // if set, a path without one of Extensions is a folder
}

// JSON is the shared task's system output: a relation on each line.
var JSON = Output{Name: "json", Extensions: []string{".json", ".jsonl", ".ndjson"}, New: newJSON}

var outputs = []Output{
	JSON,
	{Name: "text", New: newTerminal},
	{Name: "csv", Extensions: []string{".csv"}, New: newSheet(sheet.Comma)},
	{Name: "tsv", Extensions: []string{".tsv"}, New: newSheet(sheet.Tab)},
	{Name: "documents", KeepsMasked: true, PerDocument: true, New: appending(sheet.AppendDocument)},
	{Name: "conllu", Extensions: []string{".conllu"}, KeepsMasked: true, New: stateless(disrpt.WriteCoNLLU)},
	{Name: "tok", Extensions: []string{".tok"}, KeepsMasked: true, New: stateless(disrpt.WriteTok)},
	{Name: pipeName, Extensions: []string{".pipe"}, FinestSenses: true, New: newPipe, addToFolder: pdtb.WriteDocument},
	{Name: "rels", Extensions: []string{RelsExtension}, FinestSenses: true, New: newRels},
}

// Outputs lists every format that can be written.
func Outputs() []Output { return slices.Clone(outputs) }

// Write writes documents to a stream, up to the first error.
func (o Output) Write(w io.Writer, docs Documents, options WriteOptions) error {
	return o.addAll(o.New(w, options), docs, options)
}

// WriteFile writes documents to a file, or for a PDTB corpus to a new folder, whole or not at all.
func (o Output) WriteFile(path string, docs Documents, options WriteOptions) error {
	if o.addToFolder == nil || slices.Contains(o.Extensions, Extension(path)) || Extension(path) == ".txt" {
		return files.Write(path, func(w io.Writer) error { return o.Write(w, docs, options) })
	}
	return files.WriteFolder(path, func(folder string) error {
		return o.addAll(eachDocument(func(doc *data.Document) error { return o.addToFolder(folder, doc) }), docs, options)
	})
}

func (o Output) addAll(out Writer, docs Documents, options WriteOptions) error {
	for doc, err := range docs {
		if err != nil {
			return err
		}
		if doc.Masked() && len(doc.Relations) == 0 {
			options.notef(maskedNote, doc.ID)
			if !o.KeepsMasked {
				continue
			}
		}
		if err := out.Add(doc); err != nil {
			return err
		}
	}
	return out.Close()
}

// eachDocument is the Writer of a format without a beginning or an end.
type eachDocument func(*data.Document) error

func (write eachDocument) Add(doc *data.Document) error { return write(doc) }
func (eachDocument) Close() error                       { return nil }

func stateless(write func(io.Writer, *data.Document) error) func(io.Writer, WriteOptions) Writer {
	return func(w io.Writer, _ WriteOptions) Writer {
		return eachDocument(func(doc *data.Document) error { return write(w, doc) })
	}
}

func newSheet(separator sheet.Separator) func(io.Writer, WriteOptions) Writer {
	return func(w io.Writer, _ WriteOptions) Writer { return sheet.NewRelationWriter(w, separator) }
}

func newJSON(w io.Writer, _ WriteOptions) Writer {
	var buffer []byte
	return eachDocument(func(doc *data.Document) error {
		for relations := range slices.Chunk(doc.Relations, 256) {
			buffer = conll.AppendRelations(buffer[:0], relations)
			if _, err := w.Write(buffer); err != nil {
				return err
			}
		}
		return nil
	})
}
