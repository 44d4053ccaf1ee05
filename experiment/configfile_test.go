package experiment

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func read(t *testing.T, content string) ([]Configuration, error) {
	folder := t.TempDir()
	for name, text := range map[string]string{"list": content, "paths": "0\tcat\n1\tdog\n"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return ReadConfigurations(filepath.Join(folder, "list"))
}

const sample = "\ufeff# two\r\n\r\n First one : -Vectors,sites:words  CUTOFF=2 # why\r\nsecond: off=Sites gold=arguments classes=10 clusters=paths"

func TestReadConfigurations(t *testing.T) {
	list, err := read(t, sample)
	if err != nil || len(list) != 2 {
		t.Fatal(list, err)
	}
	if c := list[0]; c.Name != "First one" || !slices.Equal(c.Features, []string{"-vectors", "sites:words"}) || *c.Cutoff != 2 {
		t.Errorf("got %+v", c)
	}
	if c := list[1]; c.Off[0] != "sites" || c.Gold[0] != "arguments" || c.Classes != 10 || c.Clusters.Classes() != 2 || c.Cutoff != nil {
		t.Errorf("got %+v", c)
	}
}

func TestBadConfigurations(t *testing.T) {
	for content, want := range map[string]string{
		"# nothing":                "lists no configuration",
		"\n-vectors":               `list:2: "-vectors" lacks a name or a change`,
		"a b: words\nA-b: words":   `list:2: the name "A-b" is taken`,
		"Unchanged: words":         "is taken",
		"a: cutoff=-1":             `"cutoff=-1": use a whole number`,
		"a: cutoff = 1":            "without spaces",
		"a: epochs=1":              `"epochs=1": unknown setting`,
		"a: off=syntax":            `cannot switch "syntax" off`,
		"a: gold=boundaries":       `gold cannot replace "boundaries"`,
		"a: gold=sites off=sites":  "both off and gold",
		"a: clusters=no-such-file": "no-such-file",
	} {
		if _, err := read(t, content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func FuzzReadConfigurations(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, content string) {
		if strings.ContainsAny(content, `/\`) {
			t.Skip("it could name a file outside the test's folder")
		}
		list, err := read(t, content)
		if (err == nil) == (len(list) == 0) || slices.ContainsFunc(list, func(c Configuration) bool { return fileName(c.Name) == "" }) {
			t.Errorf("got %v and %v", list, err)
		}
	})
}
