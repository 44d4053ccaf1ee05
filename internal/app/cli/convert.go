package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/pdtb"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/input"
)

const datasetFormat = "dataset"

func convertCommand() *cli.Command {
	return &cli.Command{
		Name:      "convert",
		Usage:     "turn a PDTB-2 or PDTB-3 corpus into a dataset, or either into another format",
		ArgsUsage: "CORPUS -o FOLDER",
		Description: "CORPUS is a folder that holds gold/ and raw/. With --format, it may be a dataset folder.\n" +
			"With a --split that names no part, FOLDER gets the datasets train, dev and test.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write the folder or file at `PATH`, whole or not at all"},
			&cli.StringFlag{Name: "format", Value: datasetFormat, Usage: "write `FORMAT`: " + strings.Join(convertFormats(), ", ")},
			&cli.StringFlag{Name: "raw", Usage: "take the texts from `FOLDER`; CORPUS may then be the folder of annotations itself", TakesFile: true},
			&cli.StringSliceFlag{Name: "conllu", Usage: "take tokens and syntax from CoNLL-U `FILES` or folders", DefaultText: "parse the texts"},
			relationsFlag("with --format, convert the relations in `FILE` of the dataset"),
			splitFlag(), threadsFlag(),
		},
		Action: runConvert,
	}
}

func convertFormats() []string { return append([]string{datasetFormat}, formatNames()...) }

func runConvert(c *cli.Context) error {
	if err := wantArgs(c, 1, 1); err != nil {
		return err
	}
	name, err := choice(c, "format", convertFormats()...)
	if err != nil {
		return err
	}
	folder, format := c.Args().First(), outputFormats[name]
	if _, err := os.ReadDir(folder); err != nil {
		return fmt.Errorf("%w: convert reads a folder that holds gold/ and raw/", err)
	}
	switch {
	case conll.IsDataset(folder) && (name == datasetFormat || c.IsSet("raw") || c.IsSet("conllu")):
		return usagef("%s is a dataset already: choose a --format, without --raw or --conllu", folder)
	case conll.IsDataset(folder):
		return writeDocuments(c, format, locatedDocuments(c, folder, format))
	case !isCorpus(folder) && !c.IsSet("raw"):
		return fmt.Errorf("%s does not hold gold/ and raw/: if it holds annotation files, name the folder of their texts with --raw", folder)
	case name == datasetFormat && (c.String("output") == "" || c.String("output") == "-" || c.IsSet("relations")):
		return usagef("a dataset needs -o FOLDER, and has every kind of relations file, so it takes no --relations")
	}
	source, err := openCorpus(c, folder)
	if err != nil {
		return err
	}
	if c.IsSet("conllu") {
		parses, err := collect(distinct(c, (&inputs{c, input.CoNLLU, c.StringSlice("conllu")}).all()))
		if err != nil {
			return err
		}
		source.parses = documentsByID(parses)
	}
	if name == datasetFormat {
		err = files.WriteFolder(c.String("output"), source.writeDatasets)
	} else {
		err = writeDocuments(c, format, inPart(c, evaluationPart, func(part selection) documents {
			if name == pipeFormat && !c.IsSet("relations") {
				return source.texts(part)
			}
			return source.annotated(part, cmp.Or(c.String("relations"), pdtb3File))
		}))
	}
	if err == nil {
		source.reportFaults()
	}
	return err
}

// locatedDocuments reads a dataset, with the corpus's own senses for a format that wants them.
func locatedDocuments(c *cli.Context, folder string, format outputFormat) documents {
	relations := c.String("relations")
	for _, own := range []string{pdtb3File, pdtb2File} {
		if path, err := (&conll.Dataset{Folder: folder}).NamedRelationsPath(own); err == nil && path != own && relations == "" && format.finestSenses {
			relations = own
			notef(c, "converting %s", path)
		}
	}
	return changed(annotatedDocuments(c, folder, relations), func(doc *data.Document) *data.Document {
		pointers := make([]*data.Relation, len(doc.Relations))
		for i := range pointers {
			pointers[i] = &doc.Relations[i]
		}
		locateIn(*doc, pointers)
		return doc
	})
}

func writeDocuments(c *cli.Context, format outputFormat, docs documents) error {
	return format.write(c, func(w io.Writer, format outputFormat) error {
		out := format.open(c, w)
		for doc, err := range docs {
			if err == nil {
				err = out.Add(doc)
			}
			if err != nil {
				return err
			}
		}
		return out.Close()
	})
}

// writeDatasets makes a folder one dataset, or gives it one for each part of --split.
func (s *corpus) writeDatasets(folder string) error {
	parts := []string{evaluationPart}
	if split := s.c.String("split"); split != "" && !strings.Contains(split, ":") {
		parts = pdtb.Parts[:]
	}
	for _, name := range parts {
		part, err := selected(s.c, name)
		if err != nil {
			return err
		}
		if len(parts) == 1 {
			name = ""
		}
		if err := s.writeDataset(filepath.Join(folder, name), part); err != nil {
			return err
		}
	}
	return nil
}

func (s *corpus) writeDataset(folder string, part selection) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	var docs, own, shared int
	names := []string{"parses.json", pdtb3File, sharedTaskFile, conll.NoSensesFile}
	err := writeTogether(folder, names, nil, func(out []io.Writer) error {
		separator := "{"
		for doc, err := range s.placed(part) {
			if err != nil {
				return err
			}
			converted := s.SharedTask(doc)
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
	notef(s.c, "%s: %d documents and %d relations, %d of them with CoNLL senses", cmp.Or(part.name, s.folder), docs, own, shared)
	if s.PDTB2 { // which only the rows tell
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
		return writeTogether(folder, names[1:], append(open, w), fill)
	})
}
