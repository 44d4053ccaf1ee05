package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/formats"
)

func TestSourcesGiveEqualSharesAndPartsDoNotOverlap(t *testing.T) {
	source := func(word string, paragraphs int) []excerpt {
		paragraph := strings.Repeat(word+" ", excerptWords/2)
		return shuffledExcerpts([]*data.Document{{Text: strings.Join(slices.Repeat([]string{paragraph}, paragraphs), "\n\n")}})
	}
	take := func(skip, words int) (docs []*data.Document, summary string) {
		docs = takeInTurn([][]excerpt{source("a", 20), source("b", 4)}, skip*excerptWords, words*excerptWords)
		for _, doc := range docs {
			summary += doc.Text[:1] + doc.ID[len(doc.ID)-1:]
		}
		return docs, summary
	}
	docs, first := take(0, 3)
	if _, second := take(3, 3); first != "a1b2a3" || second != "b4a5a6" {
		t.Errorf("the parts are %s and %s", first, second)
	}

	folder := t.TempDir()
	if err := writeDataset(folder, docs); err != nil {
		t.Fatal(err)
	}
	dataset, err := conll.Open(folder)
	if err != nil {
		t.Fatal(err)
	}
	read, err := formats.Collect(dataset.Documents())
	if err != nil || len(read) != 3 || len(read[2].Tokens) != excerptWords || read[2].Text != docs[2].Text {
		t.Errorf("read %d documents back, with the error %v", len(read), err)
	}
}
