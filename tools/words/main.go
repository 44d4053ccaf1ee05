// Words does the steps in rebuilding parser/builtin/words.bin that neither
// hence nor fastText does. docs/words.md gives the whole recipe.
//
//	words tokenise FILE.jsonl... > corpus.txt
//	words build CLUSTERS VECTORS > words.bin
package main

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/hence/hence/data/text"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/lexical"
	"github.com/hence/hence/token"
)

// These fill the 8 MB that the built-in model gives to words.
const (
	vectorWords = 20_000
	mostBytes   = 8_000_000
)

func main() {
	if err := files.Buffered(os.Stdout, func(w io.Writer) error { return run(w, os.Args[1:]) }); err != nil {
		fmt.Fprintln(os.Stderr, "words:", err)
		os.Exit(1)
	}
}

func run(w io.Writer, args []string) error {
	switch {
	case len(args) > 1 && args[0] == "tokenise":
		return tokenise(w, args[1:])
	case len(args) == 3 && args[0] == "build":
		return build(w, args[1], args[2])
	}
	return errors.New("usage: words tokenise FILE.jsonl... | words build CLUSTERS VECTORS")
}

// tokenise writes each paragraph as a line of lower-cased tokens. The lines are
// shuffled, or else the last source would weigh most in the vectors.
func tokenise(w io.Writer, paths []string) error {
	var lines []string
	for _, path := range paths {
		for doc, err := range text.ReadLinesFile(path, text.Fields{}) {
			if err != nil {
				return err
			}
			for words := range token.Words(doc) {
				lines = append(lines, lexical.Lower(strings.Join(words, " ")))
			}
		}
	}
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(lines)) {
		if _, err := fmt.Fprintln(w, lines[i]); err != nil {
			return err
		}
	}
	return nil
}

func build(w io.Writer, clusterPath, vectorPath string) error {
	clusters, err := lexical.ReadClusters(clusterPath)
	if err != nil {
		return err
	}
	vectors, _, err := lexical.ReadVectors(vectorPath, vectorWords)
	if err != nil {
		return err
	}
	part := lexical.NewWords(clusters, vectors).Bytes()
	if len(part) > mostBytes {
		return fmt.Errorf("the part has %d bytes, over %d: cluster with a higher --min-count", len(part), mostBytes)
	}
	_, err = w.Write(part)
	return err
}
