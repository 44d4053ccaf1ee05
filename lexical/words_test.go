package lexical

import (
	"fmt"
	"strconv"
	"testing"
)

func sampleWords(n int) *Words {
	var members []Member
	var b VectorBuilder
	for i := range n {
		members = append(members, Member{Path: Path(64 + i%64), Word: strconv.Itoa(i)})
		b.Add(strconv.Itoa(i), []float32{float32(i), -1})
	}
	return NewWords(NewClusters(members), b.Vectors())
}

func TestWordsSurviveSaving(t *testing.T) {
	const n = 5000
	w, err := LoadWords(sampleWords(n).Bytes())
	if err != nil {
		t.Fatal(err)
	}
	for i := range n {
		if path, _ := w.Cluster(KeyOf(strconv.Itoa(i))); path != Path(64+i%64) {
			t.Fatalf("%d is in cluster %v", i, path)
		}
		if _, ok := w.Cluster(KeyOf(strconv.Itoa(n + i))); ok {
			t.Fatalf("%d has a cluster", n+i)
		}
		wantVector(t, w.Vectors, strconv.Itoa(i), float32(i), -1)
	}
	if w.Classes() != 64 || w.ClusteredWords() != n || w.VectorWords() != n || w.Dimensions() != 2 {
		t.Error(w.Classes(), w.ClusteredWords(), w.VectorWords(), w.Dimensions())
	}
}

func TestCut(t *testing.T) {
	for _, c := range []struct{ name, file, want string }{
		{"in order of merges", "000 a\n10 d\n11 e\n01 c\n001 b", "[0 0 0 10 11]"},
		{"sorted by path", "000 a\n001 b\n01 c\n10 d\n11 e", "[00 00 01 1 1]"},
	} {
		all, err := ReadClusters(save(t, c.file))
		if err != nil {
			t.Fatal(err)
		}
		cut := all.Cut(3)
		var got []Path
		for _, word := range "abcde" {
			path, _ := cut.Cluster(KeyOf(string(word)))
			got = append(got, path)
		}
		if fmt.Sprint(got) != c.want {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}

func FuzzLoadWords(f *testing.F) {
	f.Add(sampleWords(3).Bytes())
	f.Add(new(Words).Bytes())
	f.Fuzz(func(t *testing.T, part []byte) {
		w, err := LoadWords(part)
		if err != nil {
			return
		}
		cut := w.Cut(2)
		cut.Cluster(KeyOf("1"))
		if vector, _ := w.Vector(KeyOf("1")); vector != nil && len(vector) != w.Dimensions() {
			t.Errorf("%d numbers in %d dimensions", len(vector), w.Dimensions())
		}
	})
}

func BenchmarkLookup(b *testing.B) {
	w, i := sampleWords(100_000), 0
	words := make([]string, 4096)
	for i := range words {
		words[i] = strconv.Itoa(i * 31)
	}
	for b.Loop() {
		w.Cluster(KeyOf(words[i%len(words)]))
		i++
	}
}

func ExampleWords() {
	words := NewWords(NewClusters([]Member{{Path: 0b1_0110, Word: "don't"}}), Vectors{})
	path, ok := words.Cluster(LowerKeyOf("Don’t"))
	fmt.Println(path, path.Prefix(2), ok)
	// Output: 0110 01 true
}
