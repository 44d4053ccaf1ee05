package subword

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/hence/hence/internal/testenv"
)

var realModels = []string{"FacebookAI/roberta-base", "google-bert/bert-base-uncased", "google-bert/bert-base-cased"}

func realPath(tb testing.TB, name string) string {
	return filepath.Join(testenv.Encoder(tb, name, "tokenizer.json"), "tokenizer.json")
}

// compareWithPython holds the tokeniser at path to the ids that the reference gives now.
func compareWithPython(t *testing.T, path string, texts []string) {
	script := filepath.Join(testenv.Root(), "tools", "reference", "subword_ids.py")
	input, err := json.Marshal(texts)
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command(testenv.Python(t, "tokenizers"), script, path)
	command.Stdin, command.Stderr = bytes.NewReader(input), os.Stderr
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	compare(t, reopen(t, load(t, path)), texts, decode[[][]int32](t, output))
}

func corpus(tb testing.TB) (texts []string) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Shared(tb, "data", "gdtb", "dev", "raw"), "*"))
	if len(paths) == 0 {
		tb.Fatal("the corpus is empty")
	}
	for _, path := range paths {
		texts = append(texts, string(read(tb, path)))
	}
	return texts
}

// words cuts texts before each space, much as an encoder's caller does.
func words(texts []string) (all []string) {
	for _, text := range texts {
		for word := range strings.FieldsSeq(text) {
			all = append(all, " "+word)
		}
	}
	return all
}

// shuffled joins scraps of the awkward texts at random.
func shuffled(tb testing.TB) []string {
	source := []rune(strings.Join(awkward(tb), ""))
	random := rand.New(rand.NewPCG(1, 1))
	texts := make([]string, 3000)
	for i := range texts {
		for range 1 + random.IntN(8) {
			start := random.IntN(len(source) - 3)
			texts[i] += string(source[start : start+1+random.IntN(3)])
		}
	}
	return texts
}

// everyRun puts the characters at both ends of each run of the table beside a letter, a digit, a sign and a space.
func everyRun() (texts []string) {
	for _, run := range runs {
		for _, r := range []rune{run.first, (run.first + unicode.MaxRune) % (unicode.MaxRune + 1)} {
			texts = append(texts, strings.ReplaceAll("a_'s 1_'s !_'s  _ a_b", "_", string(r)))
		}
	}
	return texts
}

func TestRealTokenizers(t *testing.T) {
	for _, name := range realModels {
		t.Run(name, func(t *testing.T) {
			t.Run("corpus", func(t *testing.T) {
				texts := corpus(t)
				compareWithPython(t, realPath(t, name), append(texts, words(texts)...))
			})
			t.Run("Unicode", func(t *testing.T) {
				texts := append(awkward(t), shuffled(t)...)
				compareWithPython(t, realPath(t, name), append(texts, everyRun()...))
			})
		})
	}
}

// The fixtures know the rare characters, so they show faults that the real vocabularies hide behind Unknown.
func TestFixturesOnShuffledTexts(t *testing.T) {
	for _, name := range fixtures {
		t.Run(name, func(t *testing.T) { compareWithPython(t, fixturePath(name), shuffled(t)) })
	}
}

func BenchmarkRealTokenizers(b *testing.B) {
	for _, name := range realModels {
		description := read(b, realPath(b, name))
		tokenizer := load(b, realPath(b, name))
		b.Run(name+"/Parse", func(b *testing.B) {
			for b.Loop() {
				_, _ = Parse(description)
			}
		})
		b.Run(name+"/Read", func(b *testing.B) {
			stored := store(tokenizer)
			for b.Loop() {
				_, _ = open(stored)
			}
			b.ReportMetric(float64(len(stored)), "bytes")
		})
		for kind, texts := range map[string][]string{"word": words(corpus(b)), "megabyte": {megabyteWord}} {
			b.Run(name+"/"+kind, func(b *testing.B) {
				b.ReportAllocs()
				var ids []int32
				for i := 0; b.Loop(); i++ {
					ids = tokenizer.Append(ids[:0], texts[i%len(texts)])
				}
			})
		}
	}
}
