package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hence/hence/internal/testenv"
)

const debianWordNet = "/usr/share/wordnet"

func TestEmbeddedListIsCurrent(t *testing.T) {
	_, err := os.Stat(filepath.Join(debianWordNet, "data.verb"))
	testenv.Need(t, err)
	list, err := build(debianWordNet)
	if err != nil {
		t.Fatal(err)
	}
	// A hyponym of "cause", an irregular form, and a synonym of "chiefly".
	for _, want := range []string{"\twordnet\tengender\t", "\tled\n", "FT\tExpansion\twordnet\tmainly\n"} {
		if !strings.Contains(list, want) {
			t.Errorf("the list lacks %q", want)
		}
	}
	embedded, err := os.ReadFile(filepath.Join(testenv.Root(), "implicit", "crossarg", "triggers.tsv"))
	if err != nil || string(embedded) != list {
		t.Errorf("triggers.tsv is out of date, or %v", err)
	}
}

func FuzzWordNetLine(f *testing.F) {
	f.Add("01 36 v 02 cause 0 do 0 001 ~ 02 v 0000 | give rise to")
	f.Add("cause v 1 1 ~ 1 1 01")
	f.Fuzz(func(_ *testing.T, line string) {
		p := &partOfSpeech{map[string]synset{}, map[string][]string{}, map[string][]string{}}
		if fields := strings.Fields(line); len(fields) > 0 {
			p.addSynset(fields)
			p.addWord(fields)
			p.addForm(fields)
			p.widen(fields)
		}
	})
}
