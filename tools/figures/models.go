package main

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/hence/hence/internal/table"
)

var sets = []string{"dev", "test"}

// scores is what the tables need of 'hence score --json'.
type scores struct {
	All, Explicit figures
	NonExplicit   figures `json:"non_explicit"`
	Unmasked      figures
	Calibration   struct{ ECE float64 }
	SenseOnly     struct {
		Explicit    share
		NonExplicit share `json:"non_explicit"`
		Implicit    []share
	} `json:"sense_only"`
}

type figures struct {
	Connective, Parser struct{ F1 float64 }
	Arguments          struct{ F1 float64 } `json:"arg1_arg2"`
	F1                 float64              // of a DISRPT task
}

type share struct {
	Accuracy float64
	MacroF1  float64 `json:"macro_f1"`
}

// answer runs parse or classify with the session's model, and returns the file of its output.
func (s *session) answer(command, input string, flags ...string) string {
	output := filepath.Join(s.scratch, "system")
	if s.model != "" {
		flags = append(flags, "-m", s.model)
	}
	if s.conventions != "" && command == "parse" {
		flags = append(flags, "--conventions", s.conventions)
	}
	s.hence(append([]string{command, s.corpus(input), "-o", output}, flags...)...)
	return output
}

func (s *session) score(gold, system string, flags ...string) scores {
	return read[scores](s, append([]string{"score", s.corpus(gold), system}, flags...)...)
}

func parserTable() table.Table {
	return table.Table{Header: []string{
		"", "Set", "Connective", "Arg1+Arg2", "Parser", "Parser, explicit", "Parser, other", "Calibration error",
	}}
}

func (r scores) row(name, set string) []string {
	return []string{
		name, set, percent(r.All.Connective.F1), percent(r.All.Arguments.F1), percent(r.All.Parser.F1),
		percent(r.Explicit.Parser.F1), percent(r.NonExplicit.Parser.F1), fmt.Sprintf("%.3f", r.Calibration.ECE),
	}
}

func accuracy(s *session) {
	t := parserTable()
	for _, condition := range []struct {
		name, input  string
		parse, score []string
	}{
		{name: "Gold syntax"},
		{name: "Gold syntax, --min-confidence 0", parse: []string{"--min-confidence", "0"}},
		{name: "Raw text", input: "/raw", score: []string{"--match", "chars"}},
	} {
		for _, set := range sets {
			system := s.answer("parse", "gdtb/"+set+condition.input, condition.parse...)
			t.Add(s.score("gdtb/"+set, system, condition.score...).row(condition.name, set)...)
		}
	}
	s.print(t)
}

func minimalist(s *session) {
	own := *s
	own.model, own.conventions = filepath.Join(s.scratch, "minimalist.hence"), ""
	own.hence("train", s.corpus("gdtb/train"), "--preset", "minimalist", "-o", own.model)
	t := parserTable()
	for _, set := range sets {
		t.Add(own.score("gdtb/"+set, own.answer("parse", "gdtb/"+set)).row("train --preset minimalist, gold syntax", set)...)
	}
	s.spent, s.err = own.spent, own.err
	s.print(t)
}

func corpora(s *session) {
	t := parserTable()
	for _, corpus := range [][2]string{
		{"BioDRB", "biodrb/dev"}, {"TED-MDB", "samples/ted-mdb"}, {"The CoNLL trial document", "samples/conll2016"},
	} {
		t.Add(s.score(corpus[1], s.answer("parse", corpus[1]), "--match", "chars").row(corpus[0], corpus[1])...)
	}
	s.print(t)
}

func senses(s *session) {
	t := table.Table{Header: []string{
		"Sense accuracy on gold arguments", "Explicit", "Non-explicit", "Implicit, 4-way", "Its macro-F1",
	}}
	for _, set := range []string{"gdtb/dev", "gdtb/test", "biodrb/dev", "samples/ted-mdb", "discogem/dev"} {
		r := s.score(set, s.answer("classify", set), "--senses-only").SenseOnly
		if s.err != nil {
			return
		}
		explicit := percent(r.Explicit.Accuracy)
		if set == "discogem/dev" { // it has implicit relations alone
			explicit = ""
		}
		t.Add(set, explicit, percent(r.NonExplicit.Accuracy), percent(r.Implicit[0].Accuracy), percent(r.Implicit[0].MacroF1))
	}
	s.print(t)
}

func disrpt(s *session) {
	t := table.Table{Header: []string{
		"eng.pdtb.gum, " + cmp.Or(s.model, "built-in") + " model", "Dev", "Dev, not masked", "Test", "Test, not masked",
	}}
	for _, task := range [][2]string{
		{"Connective F1, .conllu (gold syntax)", "conllu"}, {"Connective F1, .tok", "tok"}, {"Relation accuracy", "rels"},
	} {
		row, command, flags := []string{task[0]}, "classify", []string{"--format", task[1]}
		if task[1] != "rels" {
			command, flags = "parse", append(flags, "--min-confidence", "0")
		}
		for _, set := range sets {
			file := fmt.Sprintf("samples/disrpt/eng.pdtb.gum_%s.%s.gz", set, task[1])
			r := s.score(file, s.answer(command, file, flags...))
			row = append(row, fmt.Sprintf("%.2f", 100*r.All.F1), fmt.Sprintf("%.2f", 100*r.Unmasked.F1))
		}
		t.Add(row...)
	}
	s.print(t)
}

func votes(s *session) {
	t := table.Table{Header: []string{
		"The built-in table", "Relations", "Accuracy", "Macro-F1", "Across sentences", "Within a sentence",
	}}
	for _, set := range sets {
		r := read[struct {
			share
			Relations int
			Across    share `json:"across_sentences"`
			Within    share `json:"within_sentences"`
		}](s, "infer", s.corpus("gdtb/"+set))
		row := []string{set, fmt.Sprint(r.Relations)}
		for _, figure := range []float64{r.Accuracy, r.MacroF1, r.Across.Accuracy, r.Within.Accuracy} {
			row = append(row, fmt.Sprintf("%.2f", 100*figure))
		}
		t.Add(row...)
	}
	s.print(t)
}

func syntax(s *session) {
	for _, treebank := range []string{"gdtb/dev/conllu", "gdtb/test/conllu", "ewt/test.conllu.gz"} {
		output := s.command("go", "run", module+"/tools/syntax", "score", s.corpus(treebank))
		fmt.Fprintf(s.out, "```text\n%s\n%s```\n\n", treebank, output)
	}
}
