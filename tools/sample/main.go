// Sample draws excerpts from unlabelled texts, as a dataset without relations for a model to label.
//
//	go run ./tools/sample -words 1000000 -o FOLDER INPUT...
//
// It takes from each input in turn, so that a small genre counts as much as a large one.
// The same inputs give the same series of excerpts.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/parser"
)

func main() {
	words := flag.Int("words", 1_000_000, "how many words to take")
	folder := flag.String("o", "", "the dataset folder to write")
	flag.Parse()
	if *folder == "" || flag.NArg() == 0 {
		log.Fatal("usage: sample [-words N] -o FOLDER INPUT...")
	}
	var sources [][]excerpt
	for _, path := range flag.Args() {
		docs, err := formats.Collect(formats.Reader{}.Read(path))
		if err != nil {
			log.Fatal(err)
		}
		sources = append(sources, shuffledExcerpts(docs))
	}
	chosen := takeInTurn(sources, *words)
	if err := files.WriteFolder(*folder, func(folder string) error { return writeDataset(folder, chosen) }); err != nil {
		log.Fatal(err)
	}
}

type excerpt struct {
	*data.Document
	words int
}

// excerptWords is the length at which an excerpt ends with its paragraph.
const excerptWords = 500

// shuffledExcerpts leaves a document that has its syntax whole.
func shuffledExcerpts(docs []*data.Document) (excerpts []excerpt) {
	for _, doc := range docs {
		if len(doc.Tokens) > 0 {
			excerpts = append(excerpts, excerpt{doc, len(doc.Tokens)})
			continue
		}
		paragraphs, first, words := strings.Split(doc.Text, "\n\n"), 0, 0
		for i, paragraph := range paragraphs {
			words += len(strings.Fields(paragraph))
			if words >= excerptWords || i == len(paragraphs)-1 {
				excerpts = append(excerpts, excerpt{&data.Document{Text: strings.Join(paragraphs[first:i+1], "\n\n")}, words})
				first, words = i+1, 0
			}
		}
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(excerpts), func(i, j int) { excerpts[i], excerpts[j] = excerpts[j], excerpts[i] })
	return excerpts
}

// takeInTurn always draws from the source that has given the fewest words.
func takeInTurn(sources [][]excerpt, words int) (chosen []*data.Document) {
	given := make([]int, len(sources))
	for total := 0; total < words; {
		next := -1
		for i := range sources {
			if len(sources[i]) > 0 && (next < 0 || given[i] < given[next]) {
				next = i
			}
		}
		if next < 0 {
			break
		}
		e := sources[next][0]
		e.ID = fmt.Sprintf("excerpt%06d", len(chosen)+1)
		chosen = append(chosen, e.Document)
		sources[next] = sources[next][1:]
		given[next] += e.words
		total += e.words
	}
	return chosen
}

func writeDataset(folder string, docs []*data.Document) error {
	model, err := parser.Builtin()
	if err != nil {
		return err
	}
	p, err := model.NewParser(parser.Options{})
	if err != nil {
		return err
	}
	return files.Write(filepath.Join(folder, "parses.json"), func(w io.Writer) error {
		separator := "{"
		for doc, err := range p.AnalyzeAll(context.Background(), parallel.Each(docs)) {
			if err == nil {
				_, err = w.Write(conll.AppendParses([]byte(separator), doc))
			}
			if err == nil {
				err = files.WriteDocument(filepath.Join(folder, "raw"), doc.ID, []byte(doc.Text))
			}
			if err != nil {
				return err
			}
			separator = ","
		}
		_, err := io.WriteString(w, "}\n")
		return err
	})
}
