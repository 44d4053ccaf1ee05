package linear

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hence/hence/internal/testenv"
)

// Stored models hold these hashes, so a change here needs a new format version.
func TestKeysAreStable(t *testing.T) {
	var v Vector
	Groups[Key]{{"group", func(v *Vector, k Key) { v.Add("template", k, Bucket(20), Band(0.5)) }}}.Extract(&v, Name("a long word"))
	if want := []Key{0x8eaedacb33822e0b}; !slices.Equal(v.Sparse, want) {
		t.Errorf("got %#x, want %#x", v.Sparse, want)
	}
}

func TestTemplateNamesHashApart(t *testing.T) {
	call := regexp.MustCompile(`\bv\.Add(?:Each)?\("([^"]+)"`)
	names := map[Key]string{}
	err := filepath.WalkDir(testenv.Root(), func(path string, _ os.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		source, err := os.ReadFile(path)
		for _, match := range call.FindAllStringSubmatch(string(source), -1) {
			key := new(Vector).family(match[1])
			if other, taken := names[key]; taken && other != match[1] {
				t.Errorf("templates %q and %q hash alike: rename one", other, match[1])
			}
			names[key] = match[1]
		}
		return err
	})
	if err != nil || len(names) < 100 {
		t.Fatalf("found %d templates: %v", len(names), err)
	}
}

func TestBucketsKeepOrder(t *testing.T) {
	for n := range 1000 {
		if step := Bucket(n+1) - Bucket(n); step > 1 || n < 4 && step != 1 {
			t.Fatalf("Bucket(%d) = %d and Bucket(%d) = %d", n, Bucket(n), n+1, Bucket(n+1))
		}
	}
	if Bucket(-3) == Bucket(3) {
		t.Error("the sign is lost")
	}
}

func TestSelectNamesAnUnknownGroup(t *testing.T) {
	_, err := Groups[int]{{Name: "words"}}.Select([]string{"words", "rhymes"})
	if err == nil || !strings.Contains(err.Error(), `"rhymes"`) {
		t.Errorf("got %v", err)
	}
}
