// Package formats opens any input and writes any output that hence knows:
// files, streams, folders, shared-task datasets and PDTB corpora.
//
// A format is one entry in a table: inputs for a file, collections for a folder
// with gold relations, and outputs for what is written.
package formats

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/sheet"
	"github.com/hence/hence/data/text"
	"github.com/hence/hence/internal/files"
)

// Reader says how input is read. The zero value detects each format and reads every document.
type Reader struct {
	From   Input       // the format of files and streams
	Fields text.Fields // where a record has its ID and text
	Lines  data.Lines  // what a line break means
	Split  Split       // the documents to keep
	Stdin  io.Reader   // what the path "-" reads

	// Analyze gives tokens and syntax to the texts of a corpus, so that its
	// relations can be placed. A parser's Analyze method does.
	Analyze func(*data.Document) error

	// Skip, if set, keeps a file in a folder from being read, such as the one that is being written.
	Skip func(fs.FileInfo) bool

	// Note, if set, is told of what is left out or assumed.
	Note func(message string)

	root string // the input folder that is being read
}

// OptionError is a fault in what was asked for, not in the data.
type OptionError string

func (e OptionError) Error() string { return string(e) }

func optionf(format string, values ...any) error { return OptionError(fmt.Sprintf(format, values...)) }

func (r Reader) notef(format string, values ...any) {
	if r.Note != nil {
		r.Note(fmt.Sprintf(format, values...))
	}
}

func (r Reader) detects() bool { return r.From == "" || r.From == Auto }

// Read yields the documents of files, folders, datasets and corpora, without
// relations. After an error it goes on with the next document or file.
func (r Reader) Read(paths ...string) Documents {
	return r.selected("the input", func(yield func(*data.Document, error) bool) {
		for _, path := range paths {
			if !pass(r.path(path), yield) {
				return
			}
		}
	})
}

func (r Reader) path(path string) Documents {
	if path == "-" && r.Stdin != nil {
		return r.Stream(r.Stdin, "stdin")
	}
	info, err := os.Stat(path)
	if err != nil {
		return failed(err)
	}
	if info.IsDir() {
		if c := collectionAt(path); c != nil {
			return r.withLines(c.documents(r, path))
		}
		return r.folder(path)
	}
	switch {
	case r.detects() && conll.IsParsesFile(path):
		return r.withLines(datasetDocuments(r, filepath.Dir(path)))
	case r.detects() && Extension(path) == RelsExtension:
		return failed(fmt.Errorf("%s holds DISRPT's pairs of units, not documents: "+
			"give it to 'hence classify', or parse its .conllu or .tok file", path))
	}
	return r.namedByPath(path, files.Stream(path, r.decoded))
}

// folder reads every file below a folder in the order of their names, except hidden ones and earlier output.
func (r Reader) folder(path string) Documents {
	r.root = cmp.Or(r.root, path)
	entries, err := os.ReadDir(path)
	if err != nil {
		return failed(err)
	}
	return func(yield func(*data.Document, error) bool) {
		found := false
		for _, entry := range entries {
			child := filepath.Join(path, entry.Name())
			if r.passesOver(child, entry) {
				continue
			}
			found = true
			if !pass(r.path(child), yield) {
				return
			}
		}
		if !found {
			r.notef("%s holds no file to read", path)
		}
	}
}

func (r Reader) passesOver(path string, entry fs.DirEntry) bool {
	if strings.HasPrefix(entry.Name(), ".") {
		return true
	}
	info, err := os.Stat(path)
	if err != nil {
		return false // reading it reports why
	}
	if entry.Type()&fs.ModeSymlink != 0 && info.IsDir() {
		r.notef("%s is a link to a folder, and is not followed: name it as an input to read it", path)
		return true
	}
	if r.Skip != nil && r.Skip(info) {
		return true
	}
	if info.Size() == 0 || !IsOutput(path) {
		return false
	}
	r.notef("%s is passed over as the output of an earlier run", path)
	return true
}

// Stream yields the documents of a stream, which may be gzipped or UTF-16. The
// name stands in errors and DocIDs, and its extension may tell the format.
func (r Reader) Stream(source io.Reader, name string) Documents {
	inflated, err := files.Inflate(source)
	if err != nil {
		return failed(fmt.Errorf("%s: %w", name, err))
	}
	return r.decoded(files.Text(inflated), name)
}

func (r Reader) decoded(source io.Reader, name string) Documents {
	buffered, format := bufio.NewReader(source), r.From
	if r.detects() {
		format = Detect(name, buffered)
		head, _ := buffered.Peek(buffered.Buffered())
		if format == Text && sheet.StartsTable(head, r.Fields) {
			format = CSV
		}
	}
	i := slices.IndexFunc(inputs, func(in input) bool { return in.name == format })
	if i < 0 {
		return failed(optionf("unknown input format %q: use one of %v", format, Inputs()))
	}
	return r.notingLanguage(r.withLines(inputs[i].read(r, buffered, name)), name)
}
