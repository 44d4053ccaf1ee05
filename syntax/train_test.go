package syntax

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/lexical"
)

// treebank makes a document of sentences whose words are written word/tag/head/label.
func treebank(sentences ...string) []*data.Document {
	doc := &data.Document{ID: "toy", Scheme: data.UD}
	for _, sentence := range sentences {
		start := len(doc.Tokens)
		for word := range strings.FieldsSeq(sentence) {
			f := strings.Split(word, "/")
			head, _ := strconv.Atoi(f[2])
			doc.Tokens = append(doc.Tokens, data.Token{Word: f[0], Tag: f[1], Head: head, Label: f[3], Start: len(doc.Text), End: len(doc.Text) + len(f[0])})
			doc.Text += f[0] + " "
		}
		doc.Sentences = append(doc.Sentences, data.Sentence{Range: data.Range{Start: start, End: len(doc.Tokens)}})
	}
	return []*data.Document{doc}
}

var toySentences = []string{
	"Dogs/NNS/2/nsubj bark/VBP/0/root ././2/punct",
	"We/PRP/2/nsubj saw/VBD/0/root the/DT/4/det bark/NN/2/obj ././2/punct",
	"Go/VB/0/root if/IN/4/mark dogs/NNS/4/nsubj bark/VBP/1/advcl !/./1/punct",
}

func toyWords() *lexical.Words {
	var vectors lexical.VectorBuilder
	vectors.Add("dogs", []float32{1, 0, 2})
	vectors.Add("cats", []float32{1, 0.1, 2})
	vectors.Add("owls", []float32{1, 0.2, 2})
	return lexical.NewWords(lexical.NewClusters([]lexical.Member{{Path: 2, Word: "dogs"}, {Path: 3, Word: "the"}}), vectors.Vectors())
}

func train(tb testing.TB, docs []*data.Document, words *lexical.Words, options Options) *Model {
	tb.Helper()
	m, err := Train(docs, words, options)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func TestTrainLearnsItsData(t *testing.T) {
	docs, epochs := treebank(slices.Repeat(toySentences, 60)...), 0
	m := train(t, docs, toyWords(), Options{Epochs: 10, Vocabulary: []lexical.Key{lexical.KeyOf("cats")}, Progress: func(Progress) { epochs++ }})
	want := treebank(toySentences...)[0]
	if got := analyzed(m, want.Text, 1); !slices.Equal(got.Tokens, want.Tokens) || epochs != 10+maxSplitterEpochs {
		t.Errorf("after %d epochs: %s", epochs, analysis(got.Tokens))
	}
	if known := m.Vocabulary(); !slices.Contains(known, lexical.KeyOf("cats")) || slices.Contains(known, lexical.KeyOf("owls")) {
		t.Error("the model should keep the vector of cats, and not that of owls")
	}
}

func TestTheSeedDecidesTheModel(t *testing.T) {
	part := func(seed uint64) []byte {
		return train(t, treebank(toySentences...), nil, Options{Epochs: 2, Seed: seed}).Bytes()
	}
	if first := part(1); !bytes.Equal(first, part(1)) || bytes.Equal(first, part(2)) {
		t.Error("only equal seeds should give equal models")
	}
}

func TestTrainRefusesUnfitData(t *testing.T) {
	stanford := treebank(toySentences...)
	stanford[0].Scheme = data.Stanford
	for want, docs := range map[string][]*data.Document{
		"no sentence of two words":      nil,
		"has no Universal Dependencies": stanford,
		"has underscores":               treebank("__/NN/0/root _/./1/punct"),
		`sentence 1: "Go" lacks a tag`:  treebank("Go//0/root !/./1/punct"),
		"two words or more, up to 160":  treebank("a/DT/0/root" + strings.Repeat(" b/NN/1/dep", MaxSentence)),
	} {
		if _, err := Train(docs, nil, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCrossValidationHidesEachDocument(t *testing.T) {
	docs := slices.Concat(treebank("a/A/0/root b/A/1/one"), treebank("a/B/0/root b/B/1/two"))
	parsed, err := CrossValidate(docs, nil, 2, nil, Options{Epochs: 1})
	if err != nil {
		t.Fatal(err)
	}
	if got := parsed[0].Tokens[0].Tag + parsed[1].Tokens[0].Tag + docs[0].Tokens[0].Tag; got != "BAA" {
		t.Errorf("tags of the two copies and the first original = %s, want BAA", got)
	}
}

func TestJoinHyphenated(t *testing.T) {
	tokens := treebank("a/DT/5/det well/RB/4/advmod -/HYPH/2/punct known/VBN/5/amod fact/NN/0/root")[0].Tokens
	tokens[1].End++
	tokens[2].End++
	joined := joinHyphenated(tokens)
	if got := analysis(joined); got != "DT/det/3 JJ/amod/3 NN/root/0 " || joined[1].Word != "well-known" {
		t.Errorf("got %s, %q", got, joined[1].Word)
	}
}

// FuzzLoad overwrites some bytes of a small model, and cuts it short.
func FuzzLoad(f *testing.F) {
	part := train(f, treebank(toySentences...), toyWords(), Options{Epochs: 1}).Bytes()
	// Aim at the sizes, which are few among the weights.
	var sizes []int
	for at := 0; at < len(part); at += 8 {
		if string(part[at+3:at+8]) == "\x00\x00\x00\x00\x00" {
			sizes = append(sizes, at)
		}
	}
	for i := range sizes {
		f.Add(uint(i), uint(0), []byte{byte(i * 16)}, uint16(0))
	}
	f.Add(uint(0), uint(0), []byte{}, uint16(8))
	f.Add(uint(0), uint(len(part)-64), bytes.Repeat([]byte{0xff}, 64), uint16(0))
	f.Fuzz(func(t *testing.T, size, offset uint, patch []byte, cut uint16) {
		damaged := slices.Clone(part)
		copy(damaged[(uint(sizes[size%uint(len(sizes))])+offset)%uint(len(part)):], patch)
		if m, err := Load(damaged[:len(part)-int(cut)]); err == nil {
			checkTrees(t, analyzed(m, story, 1))
		}
	})
}
