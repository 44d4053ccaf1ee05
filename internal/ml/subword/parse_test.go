package subword

import (
	"bytes"
	"regexp"
	"strings"
	"testing"
)

func TestOlderFilesGiveTheSameTokenizer(t *testing.T) {
	modelType := regexp.MustCompile(`"model":\{"type":"\w+",`)
	mergeAsList := regexp.MustCompile(`\["([a-z]+)","([a-z]+)"\]`)
	for _, name := range []string{"bpe", "cased"} {
		older := modelType.ReplaceAll(read(t, fixturePath(name)), []byte(`"model":{`))
		older = mergeAsList.ReplaceAll(older, []byte(`"$1 $2"`))
		tokenizer, err := Parse(older)
		if err != nil || !bytes.Equal(store(tokenizer), store(load(t, fixturePath(name)))) {
			t.Errorf("%s differs (%v)", name, err)
		}
	}
}

func TestAByteOrderMarkChangesNothing(t *testing.T) {
	tokenizer, err := Parse(append([]byte("\ufeff"), read(t, fixturePath("bpe"))...))
	if err != nil || !bytes.Equal(store(tokenizer), store(load(t, fixturePath("bpe")))) {
		t.Errorf("it differs (%v)", err)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for _, c := range []struct{ fixture, old, new, want string }{
		{"bpe", `"type":"BPE"`, `"type":"Unigram"`, `its model is "Unigram"`},
		{"bpe", `"model":`, `"model":{"vocab":[["a",0.5]]},"other":`, `its model is "Unigram"`},
		{"bpe", `"model":`, `"other":`, "no BPE or WordPiece model"},
		{"bpe", `"normalizer":null`, `"normalizer":{"type":"NFC"}`, `normaliser "NFC"`},
		{"bpe", `"ByteLevel"`, `"Metaspace"`, `pre-tokeniser is "Metaspace"`},
		{"bpe", `"use_regex":true`, `"use_regex":false`, "use_regex"},
		{"bpe", `"dropout":null`, `"dropout":0.1`, "dropout"},
		{"bpe", `"continuing_subword_prefix":null`, `"continuing_subword_prefix":"##"`, "continuing_subword_prefix"},
		{"bpe", `"end_of_word_suffix":null`, `"end_of_word_suffix":"</w>"`, "end_of_word_suffix"},
		{"bpe", `"ignore_merges":false`, `"ignore_merges":true`, "ignore_merges"},
		{"bpe", `"special":true`, `"special":false`, `adds the token "<s>"`},
		{"bpe", `"<mask>"`, `"<gap>"`, "no piece <mask> or [MASK]"},
		{"bpe", `"~":`, `"~~~":`, "no piece for the byte 0x7e"},
		{"bpe", `"~":`, `"~":-`, `the piece "~" has the id -`},
		{"bpe", `"merges":[`, `"merges":["a b c",`, `"a b c" is not two pieces`},
		{"bpe", `"merges":[`, `"merges":["~ ~",`, `merge 1 needs the piece "~~"`},
		{"bpe", `"vocab":`, `"other":`, "damaged tokeniser: the vocabulary"},
		{"bpe", `]]}}`, `]`, "damaged tokeniser: unexpected EOF"},
		{"cased", `"BertNormalizer"`, `"Sequence"`, `normaliser is "Sequence"`},
		{"cased", `"BertPreTokenizer"`, `"Whitespace"`, `pre-tokeniser is "Whitespace"`},
		{"cased", `"unk_token":"[UNK]"`, `"unk_token":"[?]"`, "no piece [?]"},
		{"cased", `_per_word":20`, `_per_word":0`, "max_input_chars_per_word"},
	} {
		_, err := Parse(bytes.Replace(read(t, fixturePath(c.fixture)), []byte(c.old), []byte(c.new), 1))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.new, err, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range fixtures {
		f.Add(read(f, fixturePath(name)), " It's Việt\xff")
	}
	f.Fuzz(func(t *testing.T, description []byte, text string) {
		if tokenizer, err := Parse(description); err == nil {
			checkIDs(t, reopen(t, tokenizer), text)
		}
	})
}
