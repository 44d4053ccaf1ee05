package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/formats"
)

func TestSourcesGiveEqualSharesWhileTheyLast(t *testing.T) {
	source := func(word string, paragraphs int) []excerpt {
		paragraph := strings.Repeat(word+" ", excerptWords/2)
		return shuffledExcerpts([]*data.Document{{Text: strings.Join(slices.Repeat([]string{paragraph}, paragraphs), "\n\n")}})
	}
	docs, summary := takeInTurn([][]excerpt{source("a", 20), source("b", 4)}, 6*excerptWords), ""
	for _, doc := range docs {
		summary += doc.Text[:1] + doc.ID[len(doc.ID)-1:]
	}
	if summary != "a1b2a3b4a5a6" {
		t.Errorf("the excerpts are %s", summary)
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
	if err != nil || len(read) != 6 || len(read[2].Tokens) != excerptWords || read[2].Text != docs[2].Text {
		t.Errorf("read %d documents back, with the error %v", len(read), err)
	}
}
