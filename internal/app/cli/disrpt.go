package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/disrpt"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/input"
	"github.com/hence/hence/internal/parallel"
)

const relsExtension = ".rels"

// relsWriter writes the relations of each document as DISRPT rows.
type relsWriter struct {
	c          *cli.Context
	w          io.Writer
	err        error
	unlabelled int
}

func openRels(c *cli.Context, w io.Writer) documentWriter {
	_, err := io.WriteString(w, disrpt.Header)
	return &relsWriter{c: c, w: w, err: err}
}

func (out *relsWriter) Add(doc *data.Document) error {
	rows, unlabelled := disrpt.Rows(doc)
	out.unlabelled += unlabelled
	return writeRows(out.w, rows)
}

func (out *relsWriter) Close() error {
	if out.unlabelled > 0 {
		notef(out.c, "relations left out because DISRPT has no label for their sense, such as EntRel: %d", out.unlabelled)
	}
	return out.err
}

func writeRows(w io.Writer, rows []disrpt.Row) error {
	for i := range rows {
		if _, err := fmt.Fprintln(w, &rows[i]); err != nil {
			return err
		}
	}
	return nil
}

func readRels(path string) ([]disrpt.Row, error) {
	f, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return disrpt.ReadRels(f, path)
}

// wordsFile returns the file that holds the documents of a .rels file.
func wordsFile(c *cli.Context, rels string) (string, error) {
	if c.IsSet("conllu") {
		return c.String("conllu"), nil
	}
	entries, err := os.ReadDir(filepath.Dir(rels))
	if err != nil {
		return "", err
	}
	stem := func(name string) string {
		return strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(filepath.Base(name)), ".gz"), input.Extension(name))
	}
	for _, extension := range []string{".conllu", ".tok"} {
		for _, entry := range entries {
			if stem(entry.Name()) == stem(rels) && input.Extension(entry.Name()) == extension {
				return filepath.Join(filepath.Dir(rels), entry.Name()), nil
			}
		}
	}
	return "", fmt.Errorf("%s has no .conllu or .tok file of the same name beside it: name one with --conllu", rels)
}

// classifyRels writes a .rels file again, with the parser's labels.
func classifyRels(c *cli.Context, path string) error {
	for _, flag := range []string{"format", "relations", "senses", "probabilities", "split"} {
		if c.IsSet(flag) && !strings.EqualFold(flag+"="+c.String(flag), "format="+relsFormat) {
			return usagef("--%s does not apply to %s: its rows are written again with DISRPT's labels", flag, path)
		}
	}
	rows, err := readRels(path)
	if err != nil {
		return err
	}
	words, err := wordsFile(c, path)
	if err != nil {
		return err
	}
	if err := labelRows(c, rows, path, words); err != nil {
		return err
	}
	return writeOutput(c, func(w io.Writer) error {
		if _, err := io.WriteString(w, disrpt.Header); err != nil {
			return err
		}
		return writeRows(w, rows)
	})
}

func labelRows(c *cli.Context, rows []disrpt.Row, path, words string) error {
	options, err := parserOptions(c)
	if err != nil {
		return err
	}
	model, err := loadModel(c.String("model"))
	if err != nil {
		return err
	}
	options.Senses, options.Probabilities, options.MinConfidence = model.Manifest().Senses, true, new(0.0)
	options.Types = []data.Type{data.Explicit, data.AltLex}
	p, err := model.NewParser(options)
	if err != nil {
		return err
	}
	rowsOf, done := map[string][]*disrpt.Row{}, map[string]bool{}
	for i := range rows {
		rowsOf[rows[i].DocID()] = append(rowsOf[rows[i].DocID()], &rows[i])
	}
	for doc, err := range parallel.Map(distinct(c, (&inputs{c, input.Auto, []string{words}}).all()), func(doc *data.Document) (*data.Document, error) {
		if err := disrpt.Classify(p, doc, rowsOf[doc.ID]); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		return doc, nil
	}) {
		if err != nil {
			return err
		}
		if done[doc.ID] = true; doc.Masked() && len(rowsOf[doc.ID]) > 0 {
			notef(c, "document %q is masked as underscores: its %d rows get the commonest label", doc.ID, len(rowsOf[doc.ID]))
		}
	}
	for i := range rows {
		if !done[rows[i].DocID()] {
			return fmt.Errorf("%s:%d: document %q is not in %s: name the right file with --conllu", path, rows[i].Line, rows[i].DocID(), words)
		}
	}
	return nil
}
