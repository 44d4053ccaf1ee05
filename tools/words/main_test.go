package main

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hence/hence/internal/testenv"
	"github.com/hence/hence/lexical"
)

func TestSteps(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"a.jsonl": `{"text": "It isn’t.\n\nNo."}`, "clusters": "01\tNo\t1\n", "vectors": "no 1 -1\n",
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var corpus, part bytes.Buffer
	err := run(&corpus, []string{"tokenise", "a.jsonl"})
	if got := slices.Sorted(strings.Lines(corpus.String())); err != nil || !slices.Equal(got, []string{"it is n't .\n", "no .\n"}) {
		t.Errorf("got %q and %v", got, err)
	}
	if err := run(&part, []string{"build", "clusters", "vectors"}); err != nil {
		t.Fatal(err)
	}
	if w, err := lexical.LoadWords(part.Bytes()); err != nil || w.ClusteredWords() != 1 || w.Dimensions() != 2 {
		t.Errorf("got %+v and %v", w, err)
	}
}

func cosine(w *lexical.Words, a, b string) float64 {
	x, _ := w.Vector(lexical.KeyOf(a))
	y, _ := w.Vector(lexical.KeyOf(b))
	var xy, xx, yy float64
	for i := range min(len(x), len(y)) {
		p, q := float64(x[i]), float64(y[i])
		xy, xx, yy = xy+p*q, xx+p*p, yy+q*q
	}
	return xy / math.Sqrt(xx*yy)
}

func TestBuiltInWordsKnowLikeFromUnlike(t *testing.T) {
	part, err := os.ReadFile(filepath.Join(testenv.Root(), "parser", "builtin", "words.bin"))
	if err != nil {
		t.Fatal(err)
	}
	w, err := lexical.LoadWords(part)
	if err != nil {
		t.Fatal(err)
	}
	for _, classes := range []int{100, 320, 1000, 3200} {
		if cut := w.Cut(classes); cut.Classes() != classes {
			t.Errorf("cut to %d classes, want %d", cut.Classes(), classes)
		}
	}
	coarse := w.Cut(100)
	class := func(word string) lexical.Path {
		path, _ := coarse.Cluster(lexical.KeyOf(word))
		return path
	}
	for _, words := range [][3]string{{"doctor", "nurse", "quickly"}, {"quickly", "rapidly", "river"}, {"three", "four", "because"}} {
		word, like, unlike := words[0], words[1], words[2]
		if class(word) != class(like) || class(word) == class(unlike) || !(cosine(w, word, like) > cosine(w, word, unlike)) {
			t.Errorf("%s is no nearer to %s than to %s", word, like, unlike)
		}
	}
}
