// Command syntax builds and measures the built-in sentence splitter, tagger and
// parser. See docs/syntax.md.
package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conllu"
)

func newApp() *cli.App {
	return &cli.App{
		Name:     "syntax",
		Usage:    "build and measure the syntax model; a TREEBANK is a CoNLL-U file or a folder of them",
		Commands: []*cli.Command{trainCommand(), transcriptsCommand(), crossvalCommand(), scoreCommand(), analyzeCommand()},
	}
}

func main() {
	if err := newApp().Run(os.Args); err != nil {
		fmt.Fprintln(os.Stderr, "syntax:", err)
		os.Exit(1)
	}
}

// filesOf returns the files in a folder, or else the path itself.
func filesOf(path string) []string {
	entries, err := os.ReadDir(path)
	if err != nil {
		return []string{path}
	}
	var paths []string
	for _, entry := range entries {
		paths = append(paths, filepath.Join(path, entry.Name()))
	}
	return paths
}

func readTreebanks(treebanks ...string) (docs []*data.Document, err error) {
	for _, treebank := range treebanks {
		for _, path := range filesOf(treebank) {
			for doc, err := range conllu.ReadFile(path) {
				if err != nil {
					return nil, err
				}
				docs = append(docs, doc)
			}
		}
	}
	return docs, nil
}
