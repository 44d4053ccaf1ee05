package lexical

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hence/hence/internal/testenv"
)

func save(tb testing.TB, content string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "f")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

func fixture(tb testing.TB, name string) string {
	tb.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	return string(content)
}

func wantVector(t *testing.T, v Vectors, word string, want ...float32) {
	t.Helper()
	values, scale := v.Vector(KeyOf(word))
	if !slices.EqualFunc(values, want, func(q int8, x float32) bool {
		return math.Abs(float64(float32(q)*scale-x)) <= float64(scale)*0.501
	}) {
		t.Errorf("%s is %v times %v, want %v", word, values, scale, want)
	}
}

// gensim 4.4 and fastText 0.9.2 wrote the files in testdata, from our own words and numbers.
func TestVectorFormats(t *testing.T) {
	text := fixture(t, "gensim.txt")
	original := []byte("3 4\n") // word2vec itself ends each binary vector with a line break
	for word, vector := range map[string][]float32{"the": {.5, -.25, .125, 1}, "café": {-2, 1.5, 0, .1}, "don't": {1e-5, 2e-5, -3e-5, 0}} {
		original, _ = binary.Append(append(original, word+" "...), binary.LittleEndian, vector)
		original = append(original, '\n')
	}
	for name, content := range map[string]string{
		"gensim binary": fixture(t, "gensim.bin"),
		"word2vec":      string(original),
		"gensim text":   text,
		"GloVe":         fixture(t, "gensim-glove.txt.gz"),
		"Windows":       "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n\r\n"),
		"tabs":          strings.ReplaceAll(text, " ", "\t"),
		"spaced words":  strings.TrimPrefix(text, "4 4\n") + ". . . 1 2 3 4\n  1 2 3 4\nzero 0 0 0 0\n",
	} {
		t.Run(name, func(t *testing.T) {
			v, more, err := ReadVectors(save(t, content), 10)
			if err != nil || more {
				t.Fatal(more, err)
			}
			wantVector(t, v, "the", .5, -.25, .125, 1)
			wantVector(t, v, "café", -2, 1.5, 0, .1)
			wantVector(t, v, "don't", 1e-5, 2e-5, -3e-5, 0)
			wantVector(t, v, "The")
		})
	}
}

func TestFastTextAndLimit(t *testing.T) {
	v, more, err := ReadVectors("testdata/fasttext.vec", 2)
	if err != nil || !more || v.VectorWords() != 2 {
		t.Fatal(v.VectorWords(), more, err)
	}
	wantVector(t, v, "the", -0.20748, 0.19581, 0, 0)
}

func TestBadVectorFiles(t *testing.T) {
	whole := fixture(t, "gensim.bin")
	for content, want := range map[string]string{
		"":                              "the file is empty",
		"a 1 2\nb 1\n":                  `f:2: "b 1" has 1 numbers where the first line sets 2`,
		"a 1 2\nb 1 2 3\n":              "has 3 numbers",
		"a 1 2\nb nan 2\n":              `f:2: "nan" is not a finite number`,
		"a 0,5 2\n":                     `f:1: "0,5" is not`,
		"a,1,2\n":                       "f:1: 0 dimensions",
		"3 2\na 1 2\n":                  "promises 3 words, but there are 1",
		"1 2000000000\na \x00\x00":      "f:1: 2000000000 dimensions",
		"1 1\na \x00\x00\xc0\x7f":       "not finite",
		whole[:len(whole)-3]:            `word 4 ("1990") is damaged or cut short`,
		"2000000000" + whole[len("4"):]: "but there are 4",
		fixture(t, "fasttext.bin"):      "give the .vec file",
	} {
		if _, _, err := ReadVectors(save(t, content), 10); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %s", content, err, want)
		}
	}
}

func TestClusterFormats(t *testing.T) {
	for content, want := range map[string]string{
		"00\tcat\t7\n01\tdog\t3\n":              "00\tcat\t7\n01\tdog\t3\n",
		"\ufeff00  cat\r\n\r\n1\tNew York \r\n": "00\tcat\t0\n1\tNew York\t0\n",
		"1\tcat\n10\tdog\n5\then\n":             "0001\tcat\t0\n1010\tdog\t0\n0101\then\t0\n",
		"01\t\t7\n":                             "is not a cluster line",
		"cat\t01\n":                             `f:1: "cat\t01" is not a cluster line`,
		"0\tcat\n1\tdog\tmany\n":                `f:2: count "many"`,
		strings.Repeat("0", 64) + "\tcat\n":     "the path has 64 bits",
		"1010101010\tcat\n1012\tdog\n":          `"1012" is not a path`,
		"\n":                                    "the file is empty",
	} {
		var got strings.Builder
		members, err := ReadMembers(save(t, content))
		if err != nil {
			got.WriteString(err.Error())
		}
		if err := WriteMembers(&got, members); err != nil || !strings.Contains(got.String(), want) {
			t.Errorf("%q: got %q, want %q", content, got.String(), want)
		}
	}
}

func TestSharedTaskClusters(t *testing.T) {
	c, err := ReadClusters(testenv.Shared(t, "data", "brown-3200.tsv.gz"))
	if err != nil {
		t.Fatal(err)
	}
	if cut := c.Cut(320); c.Classes() != 3200 || cut.Classes() != 320 {
		t.Errorf("%d classes, cut to %d", c.Classes(), cut.Classes())
	}
}

func FuzzVectors(f *testing.F) {
	for _, name := range []string{"gensim.bin", "gensim.txt", "fasttext.vec"} {
		f.Add([]byte(fixture(f, name)))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		v, _, err := readVectors(bytes.NewReader(content), "f", 100)
		if err != nil {
			return
		}
		if _, err := LoadWords(NewWords(Clusters{}, v).Bytes()); err != nil || v.VectorWords() == 0 {
			t.Errorf("%d words: %v", v.VectorWords(), err)
		}
	})
}

func FuzzClusters(f *testing.F) {
	f.Add("00\tcat\t7\n01 dog\n1\tran\n0\tthing\n")
	f.Add("12\tcat\n7\tdog\n")
	f.Fuzz(func(t *testing.T, content string) {
		members, err := readMembers(strings.NewReader(content), "f")
		if err != nil {
			return
		}
		c := NewClusters(members)
		cut := c.Cut(2)
		for _, m := range members {
			path, _ := c.Cluster(KeyOf(m.Word))
			if above, ok := cut.Cluster(KeyOf(m.Word)); !ok || path.Prefix(above.Depth()) != above {
				t.Errorf("%q is in %v, but in %v once cut", m.Word, path, above)
			}
		}
	})
}
