package main

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/hence/hence/lexical"
)

func TestCommands(t *testing.T) {
	const doc = "# newdoc\n1\tDogs\t_\t_\tNNS\t_\t2\tnsubj\t_\t_\n2\tbark\t_\t_\tVBP\t_\t0\troot\t_\t_\n\n"
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"toy.conllu": strings.Repeat(doc, 40), "text": "Dogs bark", "list": "dogs 1 2\n", "words": string((&lexical.Words{}).Bytes()),
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const perfect = "tokens 100.00  sentences 100.00  XPOS 100.00  UAS 100.00  LAS 100.00\n"
	for _, c := range []struct{ command, want string }{
		{"train -o model --words words --vocabulary list toy.conllu", ""},
		{"crossval -o parsed.conllu --words words --model model toy.conllu", "held-out folds   " + perfect},
		{"score --model model parsed.conllu", "raw text         " + perfect + "gold sentences   " + perfect},
		{"analyze --model model text", "2 tokens\n"},
	} {
		var out strings.Builder
		app := newApp()
		app.Writer, app.ErrWriter = &out, io.Discard
		if err := app.Run(strings.Fields("syntax " + c.command)); err != nil || out.String() != c.want {
			t.Fatalf("%s: got %q, %v; want %q", c.command, out.String(), err, c.want)
		}
	}
}
