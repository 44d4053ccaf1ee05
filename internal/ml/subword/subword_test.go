package subword

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/testenv"
)

// tools/reference/subword_fixtures.py writes these, with the reference's ids for the awkward texts.
var fixtures = []string{"bpe", "bpe-prefix-space", "cased", "uncased", "lowercase-only"}

var megabyteWord = strings.Repeat("there", 200_000)

func fixturePath(name string) string { return filepath.Join("testdata", name+".json") }

func awkward(tb testing.TB) []string { return decode[[]string](tb, read(tb, fixturePath("texts"))) }

func read(tb testing.TB, path string) []byte {
	tb.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return content
}

func decode[T any](tb testing.TB, content []byte) (value T) {
	tb.Helper()
	if err := json.Unmarshal(content, &value); err != nil {
		tb.Fatal(err)
	}
	return value
}

func load(tb testing.TB, path string) *Tokenizer {
	tb.Helper()
	tokenizer, err := Parse(read(tb, path))
	if err != nil {
		tb.Fatal(err)
	}
	return tokenizer
}

func store(tokenizer *Tokenizer) []byte {
	var w blob.Writer
	tokenizer.Write(&w)
	return w.Bytes()
}

func open(stored []byte) (*Tokenizer, error) {
	r := blob.NewReader(stored)
	tokenizer := Read(r)
	return tokenizer, r.Err()
}

func reopen(tb testing.TB, tokenizer *Tokenizer) *Tokenizer {
	tb.Helper()
	reopened, err := open(store(tokenizer))
	if err != nil {
		tb.Fatal(err)
	}
	return reopened
}

func compare(t *testing.T, tokenizer *Tokenizer, texts []string, want [][]int32) {
	t.Helper()
	for i, text := range texts {
		// What is already in the list must stay.
		if got := tokenizer.Append([]int32{7}, text); got[0] != 7 || !slices.Equal(got[1:], want[i]) {
			t.Errorf("%+.200q:\n got %v\nwant %v", text, got[1:], want[i])
			return
		}
	}
}

func TestFixturesConcurrently(t *testing.T) {
	texts := awkward(t)
	var group sync.WaitGroup
	for _, name := range fixtures {
		parsed := load(t, fixturePath(name))
		want := decode[[][]int32](t, read(t, fixturePath(name+".ids")))
		for _, tokenizer := range []*Tokenizer{parsed, parsed, reopen(t, parsed)} {
			group.Go(func() { compare(t, tokenizer, texts, want) })
		}
	}
	group.Wait()
}

func TestSpecialIDsAndSize(t *testing.T) {
	for name, want := range map[string][4]int32{"bpe": {0, 2, 600, 3}, "cased": {2, 3, 4, 1}} {
		k := reopen(t, load(t, fixturePath(name)))
		if got := [4]int32{k.Start, k.End, k.Mask, k.Unknown}; got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
		for _, id := range k.Append(nil, "<s> </s> <mask> [CLS] [SEP] [MASK]") {
			if id == k.Start || id == k.End || id == k.Mask {
				t.Errorf("%s: text gave the special id %d", name, id)
			}
		}
	}
	if size := load(t, fixturePath("bpe")).Size(); size != 601 {
		t.Errorf("the size is %d", size)
	}
}

func TestShortTextsAllocateNothing(t *testing.T) {
	for _, name := range fixtures {
		tokenizer := load(t, fixturePath(name))
		for _, word := range []string{"However", "Việt", "한국어", "it's", strings.Repeat("=", 30)} {
			allocations := testing.AllocsPerRun(10, func() {
				var buffer [64]int32
				tokenizer.Append(buffer[:0], " "+word)
			})
			if allocations > 0 {
				t.Errorf("%s allocates %v times for %q", name, allocations, word)
			}
		}
	}
}

func TestAMegabyteWord(t *testing.T) {
	bpe := load(t, fixturePath("bpe"))
	period := bpe.Append(nil, megabyteWord[:len(megabyteWord)/625])
	if !slices.Equal(bpe.Append(nil, megabyteWord), slices.Repeat(period, 625)) {
		t.Error("a repeated word does not give repeated pieces")
	}
	wordPiece := load(t, fixturePath("uncased"))
	if got := wordPiece.Append(nil, megabyteWord); !slices.Equal(got, []int32{wordPiece.Unknown}) {
		t.Errorf("got %d pieces", len(got))
	}
}

func TestTheStoredFormIsAlwaysTheSame(t *testing.T) {
	for _, name := range fixtures {
		if !bytes.Equal(store(load(t, fixturePath(name))), store(load(t, fixturePath(name)))) {
			t.Errorf("%s differs", name)
		}
	}
}

func checkIDs(t interface{ Fatalf(string, ...any) }, tokenizer *Tokenizer, text string) {
	special := []int32{tokenizer.Start, tokenizer.End, tokenizer.Mask, tokenizer.Unknown}
	for _, id := range tokenizer.Append(special, text) {
		if id < 0 || int(id) >= tokenizer.Size() {
			t.Fatalf("the id %d is not one of %d", id, tokenizer.Size())
		}
	}
}

func TestADamagedStoredFormIsRefusedOrHarmless(t *testing.T) {
	text := strings.Join(awkward(t), " ") + "\xff\xc3 \xed\xa0\x80"
	for _, name := range []string{"bpe", "uncased"} {
		stored := store(load(t, fixturePath(name)))
		testenv.Property(t, func(t *rapid.T) {
			position := rapid.IntRange(0, len(stored)-1)
			if _, err := open(stored[:position.Draw(t, "length")]); err == nil {
				t.Fatal("a part that was cut short opened")
			}
			damaged := slices.Clone(stored)
			copy(damaged[position.Draw(t, "at"):], rapid.SliceOfN(rapid.Byte(), 1, 8).Draw(t, "bytes"))
			if tokenizer, err := open(damaged); err == nil {
				checkIDs(t, tokenizer, text)
			}
		})
	}
}

func TestATableWithNoFreeSlotIsRefused(t *testing.T) {
	tokenizer := load(t, fixturePath("bpe"))
	clear(tokenizer.bpe.merges)
	if _, err := open(store(tokenizer)); err == nil {
		t.Error("it opened")
	}
}
