package subword

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/hence/hence/internal/files"
)

// description is what we read of a tokenizer.json.
type description struct {
	AddedTokens []struct {
		ID      int32
		Content string
		Special bool
	} `json:"added_tokens"`
	Normalizer *struct {
		Type               string
		CleanText          bool  `json:"clean_text"`
		HandleChineseChars bool  `json:"handle_chinese_chars"`
		StripAccents       *bool `json:"strip_accents"`
		Lowercase          bool
	}
	PreTokenizer struct {
		Type           string
		AddPrefixSpace bool  `json:"add_prefix_space"`
		UseRegex       *bool `json:"use_regex"`
	} `json:"pre_tokenizer"`
	Model struct {
		Type         string
		Vocab        json.RawMessage // its shape depends on the type
		Merges       []merge
		Unknown      string `json:"unk_token"`
		Prefix       string `json:"continuing_subword_prefix"`
		Suffix       string `json:"end_of_word_suffix"`
		LongestWord  int32  `json:"max_input_chars_per_word"`
		Dropout      float64
		IgnoreMerges bool `json:"ignore_merges"`
	}
}

// merge is a rule of BPE. Older files write it as "a b", and newer ones as ["a", "b"].
type merge struct{ left, right string }

func (m *merge) UnmarshalJSON(text []byte) error {
	var pieces []string
	var joined string
	if json.Unmarshal(text, &joined) == nil {
		pieces = strings.Split(joined, " ")
	} else if err := json.Unmarshal(text, &pieces); err != nil {
		return err
	}
	if len(pieces) != 2 {
		return fmt.Errorf("the merge %.80s is not two pieces", text)
	}
	m.left, m.right = pieces[0], pieces[1]
	return nil
}

// Parse reads a Hugging Face tokenizer.json. It refuses any setting under which its ids would not be the reference's.
// Padding and truncation are the caller's business.
func Parse(tokenizerJSON []byte) (*Tokenizer, error) {
	var d description
	if err := json.NewDecoder(files.Text(bytes.NewReader(tokenizerJSON))).Decode(&d); err != nil {
		return nil, fmt.Errorf("damaged tokeniser: %w", err)
	}
	if err := d.checkSupported(); err != nil {
		return nil, fmt.Errorf("unsupported tokeniser: %w; use an encoder of the BERT or RoBERTa family", err)
	}
	t, err := d.build()
	if err != nil {
		return nil, fmt.Errorf("damaged tokeniser: %w", err)
	}
	return t, nil
}

// modelType returns the type of the model, which older files leave to be told from its fields.
func (d *description) modelType() string {
	switch {
	case d.Model.Type != "":
		return d.Model.Type
	case d.Model.Merges != nil:
		return "BPE"
	case d.Model.LongestWord > 0:
		return "WordPiece"
	case strings.HasPrefix(string(d.Model.Vocab), "["):
		return "Unigram"
	}
	return ""
}

func (d *description) checkSupported() error {
	var err error
	switch kind := d.modelType(); kind {
	case "BPE":
		err = d.checkBPE()
	case "WordPiece":
		err = d.checkWordPiece()
	case "":
		err = errors.New("it describes no BPE or WordPiece model")
	default:
		err = fmt.Errorf("its model is %q, not BPE or WordPiece", kind)
	}
	if err != nil {
		return err
	}
	for _, added := range d.AddedTokens {
		if !added.Special {
			return fmt.Errorf("it adds the token %q, which is not a special one", added.Content)
		}
	}
	return nil
}

func (d *description) checkBPE() error {
	switch {
	case d.Normalizer != nil:
		return fmt.Errorf("it has the normaliser %q, and byte-level BPE takes none", d.Normalizer.Type)
	case d.PreTokenizer.Type != "ByteLevel":
		return fmt.Errorf("its pre-tokeniser is %q, not ByteLevel", d.PreTokenizer.Type)
	case d.PreTokenizer.UseRegex != nil && !*d.PreTokenizer.UseRegex:
		return errors.New("it turns off use_regex")
	case d.Model.Prefix != "":
		return errors.New("it sets continuing_subword_prefix")
	case d.Model.Suffix != "":
		return errors.New("it sets end_of_word_suffix")
	case d.Model.Dropout != 0:
		return errors.New("it sets dropout")
	case d.Model.IgnoreMerges:
		return errors.New("it sets ignore_merges")
	}
	return nil
}

func (d *description) checkWordPiece() error {
	switch {
	case d.Normalizer != nil && d.Normalizer.Type != "BertNormalizer":
		return fmt.Errorf("its normaliser is %q, not BertNormalizer", d.Normalizer.Type)
	case d.PreTokenizer.Type != "BertPreTokenizer":
		return fmt.Errorf("its pre-tokeniser is %q, not BertPreTokenizer", d.PreTokenizer.Type)
	}
	return nil
}

func (d *description) build() (*Tokenizer, error) {
	var vocabulary map[string]int32
	if err := json.Unmarshal(d.Model.Vocab, &vocabulary); err != nil {
		return nil, fmt.Errorf("the vocabulary: %w", err)
	}
	t := &Tokenizer{}
	if err := d.setIDs(t, vocabulary); err != nil {
		return nil, err
	}
	var err error
	if d.modelType() == "BPE" {
		t.bpe, err = newBPE(vocabulary, d.Model.Merges, d.PreTokenizer.AddPrefixSpace)
		return t, err
	}
	if d.Model.LongestWord <= 0 {
		return nil, errors.New("max_input_chars_per_word is not a positive number")
	}
	t.wordPiece = newWordPiece(vocabulary, d.Model.Prefix, int(d.Model.LongestWord), d.normalizer())
	return t, nil
}

// maxSize is well above the largest vocabularies, and keeps a damaged id from sizing anything.
const maxSize = 1 << 24

// setIDs gives t its size and its special ids.
func (d *description) setIDs(t *Tokenizer, vocabulary map[string]int32) error {
	special := map[string]int32{}
	for _, added := range d.AddedTokens {
		special[added.Content] = added.ID
	}
	both := []map[string]int32{special, vocabulary}
	for _, pieces := range both {
		for piece, id := range pieces {
			if !isID(id, maxSize) {
				return fmt.Errorf("the piece %q has the id %d", piece, id)
			}
			t.size = max(t.size, int(id)+1)
		}
	}
	unknown := []string{"<unk>", "[UNK]"}
	if d.Model.Unknown != "" {
		unknown = []string{d.Model.Unknown}
	}
	spellings := [][]string{{"<s>", "[CLS]"}, {"</s>", "[SEP]"}, {"<mask>", "[MASK]"}, unknown}
	for i, id := range t.specialIDs() {
		if *id = firstID(both, spellings[i]); *id == none {
			return fmt.Errorf("it has no piece %s, which an encoder needs", strings.Join(spellings[i], " or "))
		}
	}
	return nil
}

func firstID(vocabularies []map[string]int32, spellings []string) int32 {
	for _, vocabulary := range vocabularies {
		for _, spelling := range spellings {
			if id, found := vocabulary[spelling]; found {
				return id
			}
		}
	}
	return none
}

func (d *description) normalizer() normalizer {
	n := d.Normalizer
	if n == nil {
		return normalizer{}
	}
	stripAccents := n.Lowercase
	if n.StripAccents != nil {
		stripAccents = *n.StripAccents
	}
	return normalizer{
		clean: n.CleanText, spaceChinese: n.HandleChineseChars, stripAccents: stripAccents, lowercase: n.Lowercase,
	}
}
