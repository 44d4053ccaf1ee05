package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/conllu"
	"github.com/hence/hence/data/text"
	"github.com/hence/hence/internal/files"
)

type documents = iter.Seq2[*data.Document, error]

type inputFormat string

const (
	anyInput    inputFormat = "auto"
	textInput   inputFormat = "text"
	jsonlInput  inputFormat = "jsonl"
	conlluInput inputFormat = "conllu"
	parsesInput inputFormat = "parses"
)

func inputFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "from", Value: string(anyInput), Usage: "read files and standard input as `FORMAT`: auto, text, jsonl, conllu or parses"},
		&cli.StringFlag{Name: "id-field", Value: "id", Usage: "the `KEY` of a JSON Lines record's ID"},
		&cli.StringFlag{Name: "text-field", Value: "text", Usage: "the `KEY` of a JSON Lines record's text"},
	}
}

// inputs reads the files, folders, datasets and standard input that a command is given.
type inputs struct {
	c      *cli.Context
	format inputFormat
	paths  []string
}

func newInputs(c *cli.Context) (*inputs, error) {
	format, err := choice(c, "from", anyInput, textInput, jsonlInput, conlluInput, parsesInput)
	in := &inputs{c, format, c.Args().Slice()}
	if len(in.paths) == 0 {
		in.paths = []string{"-"}
	}
	return in, err
}

// all yields every document. After an error it goes on with the next record or file.
func (in *inputs) all() documents {
	return func(yield func(*data.Document, error) bool) {
		for _, path := range in.paths {
			if !in.read(path, yield) {
				return
			}
		}
	}
}

func (in *inputs) read(path string, yield func(*data.Document, error) bool) bool {
	if path == "-" {
		stdin, err := files.Inflate(in.c.App.Reader)
		if err != nil {
			return yield(nil, fmt.Errorf("standard input: %w", err))
		}
		return pass(in.stream(files.Text(stdin), "stdin"), yield)
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return yield(nil, err)
	case info.IsDir() && conll.IsDataset(path):
		return pass(datasetDocuments(in.c, path), yield)
	case info.IsDir():
		return in.folder(path, yield)
	case conll.IsParsesFile(path) && in.format == anyInput:
		return pass(datasetDocuments(in.c, filepath.Dir(path)), yield)
	}
	f, err := files.Open(path)
	if err != nil {
		return yield(nil, err)
	}
	defer f.Close()
	return pass(in.stream(f, path), yield)
}

func pass(docs documents, yield func(*data.Document, error) bool) bool {
	for doc, err := range docs {
		if !yield(doc, err) {
			return false
		}
	}
	return true
}

// folder reads every file below a folder in the order of their names, except
// hidden ones and the command's own output.
func (in *inputs) folder(path string, yield func(*data.Document, error) bool) bool {
	entries, err := os.ReadDir(path)
	if err != nil {
		return yield(nil, err)
	}
	output, _ := os.Stat(in.c.String("output")) // nil if there is none yet
	if stdout, ok := in.c.App.Writer.(*os.File); ok && output == nil {
		output, _ = stdout.Stat()
	}
	found := false
	for _, entry := range entries {
		child := filepath.Join(path, entry.Name())
		info, _ := os.Stat(child) // read reports a file that cannot be read
		if strings.HasPrefix(entry.Name(), ".") || info != nil && output != nil && os.SameFile(info, output) {
			continue
		}
		if entry.Type()&fs.ModeSymlink != 0 && info != nil && info.IsDir() {
			notef(in.c, "%s is a link to a folder, and is not followed: name it as an input to read it", child)
			continue
		}
		if found = true; !in.read(child, yield) {
			return false
		}
	}
	if !found {
		notef(in.c, "%s holds no file to read", path)
	}
	return true
}

func (in *inputs) stream(r io.Reader, name string) documents {
	buffered := bufio.NewReader(r)
	format := in.format
	if format == anyInput {
		format = formatOf(name, buffered)
	}
	switch format {
	case jsonlInput:
		return text.ReadLines(buffered, name, text.Fields{ID: in.c.String("id-field"), Text: in.c.String("text-field")})
	case conlluInput:
		return conllu.Read(buffered, name)
	case parsesInput:
		notef(in.c, "%s is read without raw text: each document is taken as one paragraph", name)
		return conll.ReadParses(buffered, name)
	}
	return func(yield func(*data.Document, error) bool) { yield(text.Read(buffered, name)) }
}

// formatOf goes by the extension or, where that does not tell, by the first bytes.
func formatOf(name string, r *bufio.Reader) inputFormat {
	switch filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz")) {
	case ".jsonl", ".ndjson":
		return jsonlInput
	case ".conllu", ".tok":
		return conlluInput
	}
	// One read, not a full buffer: a program may be waiting for the answer to its first line.
	_, _ = r.Peek(1) // an error shows again when the stream is read
	start, _ := r.Peek(r.Buffered())
	for _, sign := range []struct {
		pattern string
		format  inputFormat
	}{
		{`^\s*\{\s*"[^"]*"\s*:\s*\{\s*"sentences"`, parsesInput},
		{`^\s*(\[\s*)?\{\s*"`, jsonlInput},
		{`^\s*(#[^\n]*\n\s*)*1(-\d+)?(\t[^\t\n]*){9}|^\s*# *(newdoc|sent_id|global\.columns)\b`, conlluInput},
	} {
		if regexp.MustCompile(sign.pattern).Match(start) {
			return sign.format
		}
	}
	return textInput
}

func openDataset(c *cli.Context, folder string) (*conll.Dataset, error) {
	dataset, err := conll.Open(folder)
	if err != nil {
		return nil, err
	}
	dataset.Warn = func(message string) { notef(c, "%s", message) }
	return dataset, nil
}

func failed(err error) documents {
	return func(yield func(*data.Document, error) bool) { yield(nil, err) }
}

func datasetDocuments(c *cli.Context, folder string) documents {
	dataset, err := openDataset(c, folder)
	if err != nil {
		return failed(err)
	}
	return dataset.Documents()
}

// annotatedDocuments yields a dataset with the relations of a file in it: the gold ones if the name is empty.
func annotatedDocuments(c *cli.Context, folder, relations string) documents {
	dataset, err := openDataset(c, folder)
	if err != nil {
		return failed(err)
	}
	path, err := dataset.NamedRelationsPath(relations)
	if err != nil {
		return failed(err)
	}
	return dataset.Annotated(path)
}

func collect(sources ...documents) ([]*data.Document, error) {
	var all []*data.Document
	for _, docs := range sources {
		for doc, err := range docs {
			if err != nil {
				return nil, err
			}
			all = append(all, doc)
		}
	}
	return all, nil
}

var errSomeFailed = errors.New("some of the input could not be parsed: see above")
