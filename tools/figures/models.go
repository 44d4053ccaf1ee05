package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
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
		{name: "Raw text", input: "/raw", parse: []string{"--conventions", "learned"}, score: []string{"--match", "chars"}},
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
	own.model = filepath.Join(s.scratch, "minimalist.hence")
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
	for _, corpus := range []struct{ name, path, conventions, match string }{
		{"BioDRB", "biodrb/dev", "pdtb2", "chars"},
		{"TED-MDB", "samples/ted-mdb", "pdtb3", "chars"},
		{"The CoNLL trial document", "samples/conll2016", "pdtb2", "exact"},
	} {
		system := s.answer("parse", corpus.path, "--conventions", corpus.conventions)
		t.Add(s.score(corpus.path, system, "--match", corpus.match, "--senses", "level1").row(corpus.name, corpus.path)...)
	}
	s.print(t)

	const crowd = "discogem/dev"
	system := s.answer("classify", crowd, "--conventions", "pdtb3", "--probabilities")
	s.err = cmp.Or(s.err, ruleOutEntRel(system))
	if r := s.score(crowd, system, "--senses-only"); s.err == nil {
		fmt.Fprintf(s.out, "DiscoGeM, without EntRel: %s\n\n", percent(r.SenseOnly.NonExplicit.Accuracy))
	}
}

// ruleOutEntRel gives each relation in a file its likeliest other sense, since the crowd could not choose that one.
func ruleOutEntRel(path string) error {
	relations, err := conll.ReadRelations(path)
	if err != nil {
		return err
	}
	for i := range relations {
		r, best := &relations[i], 0.0
		for _, p := range r.Probabilities {
			if p.Sense != data.SenseEntRel && p.Probability > best {
				r.Type, r.Senses, best = data.Implicit, []data.Sense{p.Sense}, p.Probability
			}
		}
	}
	return os.WriteFile(path, conll.AppendRelations(nil, relations), 0o600)
}

func senses(s *session) {
	t := table.Table{Header: []string{
		"Sense accuracy on gold arguments", "Explicit", "Non-explicit", "Implicit, 4-way", "Its macro-F1",
	}}
	for _, set := range sets {
		r := s.score("gdtb/"+set, s.answer("classify", "gdtb/"+set), "--senses-only").SenseOnly
		if s.err != nil {
			return
		}
		t.Add(set, percent(r.Explicit.Accuracy), percent(r.NonExplicit.Accuracy),
			percent(r.Implicit[0].Accuracy), percent(r.Implicit[0].MacroF1))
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
