package crossarg

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hence/hence/internal/blob"
)

func randomPair(random *rand.Rand) *Pair {
	text := func() (s string) {
		for range 1 + random.IntN(9) {
			s += string("abcde,"[random.IntN(6)]) + " "
		}
		return s
	}
	return pairOf(text(), text())
}

func randomExamples(random *rand.Rand, n int) (examples []Example) {
	for range n {
		examples = append(examples, Example{Pair: *randomPair(random), Connective: Cue{"and", "Expansion"}})
	}
	return examples
}

// slowCandidates runs the queries one by one, as the paper describes them.
func slowCandidates(examples []Example, stride int, target *Pair, limits Limits) []Candidate {
	given := map[int]bool{}
	for _, pre := range target.Arg1.Bigrams() {
		for _, pos := range target.Arg2.Bigrams() {
			var results []int
			for id := 0; id < len(examples) && len(results) < limits.Results; id += stride {
				if hasBigram(examples[id].Arg1.Bigrams(), pre.Key) && hasBigram(examples[id].Arg2.Bigrams(), pos.Key) {
					results = append(results, id)
				}
			}
			for _, id := range results {
				given[id] = given[id] || len(results) > limits.Sparse
			}
		}
	}
	var found []Candidate
	for id := range examples {
		if given[id] {
			found = append(found, Candidate{id, Similarity(target, &examples[id].Pair)})
		}
	}
	return found
}

func TestSearchAgreesWithSingleQueries(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	x := indexOf(t, randomExamples(random, 600)...)
	examples, total := slices.Collect(x.All()), 0
	for range 100 {
		target, limits, stride := randomPair(random), Limits{Results: 1 + random.IntN(10), Sparse: random.IntN(5)}, 1+random.IntN(2)
		got, err := x.Sample(stride).Candidates(t.Context(), target, limits)
		want := slowCandidates(examples, stride, target, limits)
		if err != nil || !slices.Equal(got.List, want) {
			t.Fatalf("%q, %q, %+v: got %v, %v, want %v", target.Arg1, target.Arg2, limits, got.List, err, want)
		}
		sorted, n := nearest(want, 0), 1+random.IntN(5)
		if best := nearest(want, n); !slices.Equal(best, sorted[:min(n, len(sorted))]) {
			t.Fatalf("the nearest %d of %v are not %v", n, sorted, best)
		}
		total += len(want)
	}
	if total < 500 {
		t.Errorf("only %d candidates were compared", total)
	}
}

func TestIndexKeepsExamples(t *testing.T) {
	want := exampleOf("Zoë/NNP/2/nsubj left/VBD/0/root", "because", "it/PRP/2/nsubj was/VBD/0/advcl n't/RB/2/advmod")
	want.Arg1[0].End, want.Arg1[1].Start, want.Arg1[1].End, want.Arg2[2].Start = 4, 5, 9, want.Arg2[1].End
	want.Across, want.Inverted, want.Confidence, want.SneakFT = true, true, 0.2, Cue{"cause", "Contingency"}
	path := filepath.Join(t.TempDir(), "pairs")
	if err := os.WriteFile(path, indexBytes(t, want, want), 0o600); err != nil {
		t.Fatal(err)
	}
	x, err := OpenIndex(path)
	if err != nil {
		t.Fatal(err)
	}
	all := slices.Collect(x.All())
	if err := x.Close(); err != nil || len(all) != 1 {
		t.Fatalf("got %d examples of a repeated one, and %v", len(all), err)
	}
	got := all[0]
	if text := got.Arg2.String(); text != "it wasn't" {
		t.Errorf("got %q", text)
	}
	got.Arg2 = want.Arg2 // its offsets differ
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestMergingEqualsBuildingAtOnce(t *testing.T) {
	examples := randomExamples(rand.New(rand.NewPCG(3, 4)), 80)
	parts := slices.Concat(slices.Collect(indexOf(t, examples[:50]...).All()), slices.Collect(indexOf(t, examples[30:]...).All()))
	if !bytes.Equal(indexBytes(t, parts...), indexBytes(t, examples...)) {
		t.Error("the indexes differ")
	}
}

func TestBadIndexesAreRefused(t *testing.T) {
	good := indexBytes(t, exampleOf("a b", "and", "c d"))
	for i := range good {
		flipped := slices.Clone(good)
		flipped[i] ^= 1
		for _, bad := range [][]byte{good[:i], flipped} {
			if _, err := LoadIndex(bad); err == nil {
				t.Fatalf("damage at byte %d was accepted", i)
			}
		}
	}
	newer := slices.Clone(good)
	newer[len(indexMagic)]++
	if _, err := LoadIndex(newer); !strings.Contains(fmt.Sprint(err), "format 2") {
		t.Errorf("got %v", err)
	}
	if _, err := LoadIndex([]byte("some text")); !errors.Is(err, ErrNotIndex) {
		t.Errorf("got %v", err)
	}
	if long := exampleOf(strings.Repeat("a ", MaxTokens+1), "and", "b"); NewBuilder().Add(&long) == nil {
		t.Error("an overlong argument was accepted")
	}
}

// FuzzIndex goes in below the checksum, which would stop nearly every input.
func FuzzIndex(f *testing.F) {
	f.Add(indexBytes(f, exampleOf("a//2 b", "and", "c d"), exampleOf("a b c", "but", "c d"))[len(indexMagic)+8:])
	f.Fuzz(func(t *testing.T, sections []byte) {
		r := blob.NewReader(sections)
		x := readIndex(r)
		if r.Err() != nil {
			return
		}
		if n := len(slices.Collect(x.All())); n != x.Len() {
			t.Fatalf("%d examples of %d", n, x.Len())
		}
		e := Engine{System: System{Limits: Limits{Results: 5}, Disambiguate: true}, Source: x}
		if _, err := e.Infer(t.Context(), pairOf("a b", "c d")); err != nil {
			t.Fatal(err)
		}
		_, _ = Distil(x) // it may refuse, but not panic
	})
}
