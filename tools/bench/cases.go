//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// benchmark is one command line, which runs in the folder of inputs.
type benchmark struct {
	name      string
	tokens    int
	arguments string
}

// prepareCases writes the inputs. Nothing was tuned on the test set, and the prose has no labels.
func prepareCases(corpora, folder, program string) ([]benchmark, error) {
	in := inputs{corpora: corpora, folder: folder, tokens: map[string]int{}}
	in.dataset("test", "test", 1)
	in.dataset("test10", "test", 10)
	in.dataset("test250", "test", 250)
	in.dataset("train", "train", 1)
	in.dataset("train6", "train", 6)
	in.prose("prose", 50_000)
	in.prose("prose10", 500_000)
	if in.err != nil {
		return nil, in.err
	}
	if err := os.WriteFile(filepath.Join(folder, "sentence.txt"), []byte("We left because it rained."), 0o666); err != nil {
		return nil, err
	}
	for _, setup := range []string{
		"convert test --format conllu -o test.conllu", "convert test10 --format conllu -o test10.conllu",
		"parse test -o test.json", "parse test10 -o test10.json", "index prose10.jsonl -o prose.index",
	} {
		if _, err := once(program, folder, setup); err != nil {
			return nil, err
		}
	}

	cases := []benchmark{{"parse one sentence", 6, "parse sentence.txt"}}
	add := func(name, arguments string, sources ...string) {
		for _, source := range sources {
			cases = append(cases, benchmark{name + ", " + source, in.tokens[source], strings.ReplaceAll(arguments, "$", source)})
		}
	}
	add("parse dataset", "parse $ --threads 1", "test", "test10")
	add("parse CoNLL-U", "parse $.conllu --threads 1", "test", "test10")
	add("parse JSON Lines", "parse $.jsonl --threads 1", "prose", "prose10")
	add("parse one text", "parse $.txt --threads 1", "prose", "prose10")
	add("parse dataset, 2 threads", "parse $ --threads 2", "test10", "test250")
	add("parse JSON Lines, 2 threads", "parse $.jsonl --threads 2", "prose10")
	add("parse one text, 2 threads", "parse $.txt --threads 2", "prose10")
	for _, format := range []string{"text", "html", "conllu", "tok", "rels"} {
		add("parse dataset to "+format, "parse $ --threads 1 --format "+format, "test", "test10")
	}
	add("parse one text to pipe", "parse $.txt --threads 1 --format pipe", "prose", "prose10")
	add("classify", "classify $ --relations relations.json --threads 1", "test", "test10")
	add("score", "score $ $.json", "test", "test10")
	add("infer", "infer $ --index prose.index", "test", "test10")
	add("index", "index $.jsonl -o $.new", "prose", "prose10")
	add("cluster", "cluster $.jsonl --classes 320", "prose", "prose10")
	add("ablate", "ablate $ test", "train")
	add("ablate groups", "ablate $ test --study groups --stage connectives", "train", "train6")
	for _, preset := range []string{"minimalist", "best"} {
		add("train "+preset, fmt.Sprintf("train $ --preset %s -o model", preset), "train", "train6")
	}
	return cases, nil
}
