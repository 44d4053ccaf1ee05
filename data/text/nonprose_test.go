package text_test

import (
	"strings"
	"testing"

	"github.com/hence/hence/data/text"
)

func TestWhatIsNotProseIsNamed(t *testing.T) {
	for input, want := range map[string]string{
		"7\r\n00:01:02,500 --> 00:01:04,000\r\nHello\r\n":                   "subtitle",
		"WEBVTT\n\n00:01.000 --> 00:02.000\nHello":                          "subtitle",
		"Ann NNP B-PER\nleft VBD O\n. . O\n\nSo RB O\n":                     "words in columns",
		"Ann\tNNP\nleft\tVBD\nearly\tRB\n":                                  "words in columns",
		"id\twho\tsaid\n1\tAnn\tWe left early.\n2\tBo\tSo did we all.\n":    "--from tsv",
		"id,who,said\n1,Ann,\"We left, sadly.\"\n2,Bo,So did we all then\n": "--from csv",
		"<?xml version=\"1.0\"?>\n<doc>Hello</doc>":                         "XML",
		"% draft\n\\documentclass{article}":                                 "LaTeX",
		"( (S (NP (PRP We)) (VP (VBD left))))":                              "bracketed trees",
	} {
		if err := text.CheckProse(input); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", input, err, want)
		}
	}
}

func TestProseIsNotRefused(t *testing.T) {
	for _, input := range []string{
		"", "We left.\nIt rained.\nThey stayed.", "WE LEFT\nIT RAINED\nTHEY STAYED", "Ann:\tWe left.\nBo:\tWhy so soon?\nAnn:\tIt rained.",
		"First, we left, sadly.\nThen, it rained, hard.\nLast, we slept, well.", "\t\tWe left.\n\t\tIt rained hard.\n\t\tThey stayed.",
		"We won 2.\nThey won 3.\nYou won 4.", "At 10:30 --> the hall", "(So we left.)",
	} {
		if err := text.CheckProse(input); err != nil {
			t.Errorf("%q: %v", input, err)
		}
	}
}
