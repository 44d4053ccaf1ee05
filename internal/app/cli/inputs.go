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
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/text"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/input"
)

type documents = iter.Seq2[*data.Document, error]

func inputFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "from", Value: string(input.Auto), Usage: "read files and standard input as `FORMAT`: auto, text, jsonl, conllu, tok or parses"},
		&cli.StringFlag{Name: "id-field", Value: "id", Usage: "the `KEY` of a JSON Lines record's ID"},
		&cli.StringFlag{Name: "text-field", Value: "text", Usage: "the `KEY` of a JSON Lines record's text"},
	}
}

// inputs reads the files, folders, datasets and standard input that a command is given.
type inputs struct {
	c      *cli.Context
	format input.Format
	paths  []string
}

func newInputs(c *cli.Context) (*inputs, error) {
	format, err := choice(c, "from", input.Formats...)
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
	case info.IsDir() && (conll.IsDataset(path) || isCorpus(path)):
		return pass(datasetDocuments(in.c, path), yield)
	case info.IsDir():
		return in.folder(path, yield)
	case conll.IsParsesFile(path) && in.format == input.Auto:
		return pass(datasetDocuments(in.c, filepath.Dir(path)), yield)
	}
	if input.Extension(path) == relsExtension && in.format == input.Auto {
		return yield(nil, fmt.Errorf("%s holds DISRPT's pairs of units, not documents: give it to 'hence classify', or parse its .conllu or .tok file", path))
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
	if format == input.Auto {
		format = input.Detect(name, buffered)
	}
	if format == input.Parses {
		notef(in.c, "%s is read without raw text: each document is taken as one paragraph", name)
	}
	return format.Read(buffered, name, text.Fields{ID: in.c.String("id-field"), Text: in.c.String("text-field")})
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

// datasetDocuments yields the documents of a dataset or PDTB corpus, without relations.
func datasetDocuments(c *cli.Context, folder string) documents {
	if isCorpus(folder) {
		return corpusTexts(c, folder)
	}
	dataset, err := openDataset(c, folder)
	if err != nil {
		return failed(err)
	}
	return dataset.Documents()
}

// annotatedDocuments yields a dataset or PDTB corpus with the relations of a
// file in it: the gold ones if the name is empty.
func annotatedDocuments(c *cli.Context, folder, relations string) documents {
	return annotatedPart(c, folder, relations, evaluationPart)
}

// annotatedPart is annotatedDocuments for one part of --split.
func annotatedPart(c *cli.Context, folder, relations, part string) documents {
	return inPart(c, part, func(chosen selection) documents {
		if isCorpus(folder) {
			return fromCorpus(c, folder, func(s *corpus) documents { return s.annotated(chosen, relations) })
		}
		return chosen.of(folder, annotatedDataset(c, folder, relations))
	})
}

func annotatedDataset(c *cli.Context, folder, relations string) documents {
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
