package formats

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/pdtb"
	"github.com/hence/hence/internal/files"
)

// Conversion is a corpus or dataset that is to be written in another format.
type Conversion struct {
	Reader
	Folder    string
	Raw       string   // the folder of a corpus's texts; Folder may then be that of its annotations
	CoNLLU    []string // files or folders with a corpus's tokens and syntax; nil to run Analyze
	Relations string   // the relations file to convert; empty for the gold ones
}

func (v Conversion) open() (*corpus, error) {
	if _, err := os.Stat(v.Folder); err != nil {
		return nil, err
	}
	if !IsCorpus(v.Folder) && v.Raw == "" {
		const wanted = "a folder that holds gold/ and raw/, or annotations with the folder of their texts in --raw"
		if err := expect(v.Folder, folderKind, wanted); err != nil {
			return nil, err
		}
	}
	if conll.IsDataset(v.Folder) {
		return nil, optionf("%s is a dataset already: choose a --format, without --raw or --conllu", v.Folder)
	}
	if !IsCorpus(v.Folder) && v.Raw == "" {
		return nil, fmt.Errorf("%s does not hold gold/ and raw/: "+
			"if it holds annotation files, name the folder of their texts with --raw", v.Folder)
	}
	c, err := v.openCorpus(v.Folder, v.Raw)
	if err != nil || v.CoNLLU == nil {
		return c, err
	}
	treebank := Reader{From: CoNLLU, Stdin: v.Stdin, Note: v.Note}
	parses, err := Collect(treebank.Distinct(treebank.Read(v.CoNLLU...)))
	c.parses = ByID(parses)
	return c, err
}

// For yields the documents with their relations, in the finest senses that a format takes.
func (v Conversion) For(format Output) Documents {
	if IsDISRPT(v.Folder) {
		return v.Annotated(v.Folder, v.Relations)
	}
	if conll.IsDataset(v.Folder) && v.Raw == "" && v.CoNLLU == nil {
		return v.locatedDataset(format)
	}
	return func(yield func(*data.Document, error) bool) {
		c, err := v.open()
		if err != nil {
			yield(nil, err)
			return
		}
		docs := c.annotated(cmp.Or(v.Relations, pdtb3File))
		if format.Name == pipeName && v.Relations == "" {
			docs = c.texts()
		}
		if pass(v.selected(v.Folder, docs), yield) {
			c.reportFaults()
		}
	}
}

func (v Conversion) locatedDataset(format Output) Documents {
	relations := v.Relations
	for _, own := range []string{pdtb3File, pdtb2File} {
		path, err := (&conll.Dataset{Folder: v.Folder}).NamedRelationsPath(own)
		if err == nil && path != own && relations == "" && format.FinestSenses {
			relations = own
			v.notef("converting %s", path)
		}
	}
	return changed(v.Annotated(v.Folder, relations), func(doc *data.Document) *data.Document {
		Locate([]*data.Document{doc}, doc.Relations)
		return doc
	})
}

// WriteDataset writes a corpus as a new dataset folder. If the split names no
// part, the folder gets the datasets train, dev and test.
func (v Conversion) WriteDataset(path string) error {
	c, err := v.open()
	if err != nil {
		return err
	}
	if path == "" || path == "-" || v.Relations != "" {
		return optionf("a dataset needs -o FOLDER, and has every kind of relations file, so it takes no --relations")
	}
	if err := files.WriteFolder(path, c.writeParts); err != nil {
		return err
	}
	c.reportFaults()
	return nil
}

func (c *corpus) writeParts(folder string) error {
	split := &c.reader.Split
	if split.name == "" || split.named {
		return c.writeDataset(folder)
	}
	for part, name := range pdtb.Parts {
		split.part, split.named = part, true
		if err := c.writeDataset(filepath.Join(folder, name)); err != nil {
			return err
		}
	}
	return nil
}

func (c *corpus) writeDataset(folder string) error {
	if err := files.MakeFolder(folder); err != nil {
		return err
	}
	var docs, own, shared int
	names := []string{"parses.json", pdtb3File, sharedTaskFile, conll.NoSensesFile}
	err := writeTogether(folder, names, nil, func(out []io.Writer) error {
		separator := "{"
		for doc, err := range c.reader.selected(c.folder, c.placed()) {
			if err != nil {
				return err
			}
			converted := c.SharedTask(doc)
			for i, content := range [][]byte{
				conll.AppendParses([]byte(separator), doc),
				conll.AppendGold(nil, doc), conll.AppendGold(nil, converted), conll.AppendGold(nil, withoutSenses(converted)),
			} {
				if _, err := out[i].Write(content); err != nil {
					return err
				}
			}
			if err := files.WriteDocument(filepath.Join(folder, "raw"), doc.ID, []byte(doc.Text)); err != nil {
				return err
			}
			separator, docs, own, shared = ",", docs+1, own+len(doc.Relations), shared+len(converted.Relations)
		}
		_, err := io.WriteString(out[0], "}\n")
		return err
	})
	if err != nil {
		return err
	}
	c.reader.notef("%s: %d documents and %d relations, %d of them with CoNLL senses",
		cmp.Or(c.reader.Split.String(), c.folder), docs, own, shared)
	if c.PDTB2 { // which only the rows tell
		return os.Rename(filepath.Join(folder, pdtb3File), filepath.Join(folder, pdtb2File))
	}
	return nil
}

// writeTogether opens the named files after those that are open already, and calls fill with them all.
func writeTogether(folder string, names []string, open []io.Writer, fill func([]io.Writer) error) error {
	if len(names) == 0 {
		return fill(open)
	}
	return files.Write(filepath.Join(folder, names[0]), func(w io.Writer) error {
		return writeTogether(folder, names[1:], append(slices.Clip(open), w), fill)
	})
}
