package syntax

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/lexical"
	"github.com/hence/hence/token"
)

const (
	transcriptEpochs    = 12
	treebankOnlyEpochs  = 2   // the last ones, because only the treebanks have speech
	transcriptRunOn     = 0.8 // share of paragraph breaks that are hidden
	noApostrophesShare  = 0.2 // of documents
	keepingHyphensShare = 0.5
)

// WithTranscripts returns the model with a splitter for text that has neither
// punctuation nor capitals. It learns from the sentences of a treebank in every
// epoch, and once from those that m finds in prose, which may be empty.
// Of the options it uses Seed, Progress and Epochs.
func (m *Model) WithTranscripts(treebank []*data.Document, prose []string, options Options) (*Model, error) {
	if !slices.ContainsFunc(treebank, func(doc *data.Document) bool { return len(doc.Sentences) > 0 }) {
		return nil, errors.New("no sentence to train the splitter of transcripts on")
	}
	t := &transcriber{training: newTraining(&corpus{}, options), embedding: m.embedding, spellings: map[string]int{}}
	epochs := min(cmp.Or(options.Epochs, transcriptEpochs), transcriptEpochs)
	prose = slices.Clone(prose)
	shuffle(t.rng, prose)
	share := len(prose)/max(1, epochs-treebankOnlyEpochs) + 1
	punctuated := &Model{embedding: m.embedding, splitter: m.splitter}
	draw := func() [][]word {
		t.words, t.starts = t.words[:0], t.starts[:0]
		for _, doc := range treebank {
			t.add(doc)
		}
		texts := prose[:min(share, len(prose))]
		prose = prose[len(texts):]
		for _, text := range texts {
			tokens, passages := token.Split(text)
			sentences := punctuated.split(context.Background(), tokens, passages, data.AutoLines, 1)
			t.add(&data.Document{Tokens: tokens, Sentences: sentences})
		}
		return windowsOf(t.words, t.starts)
	}
	l := t.newSplitterLearner(m.embedding, splitterDesign{units: 96, layers: 2, classes: 3, learningRate: 0.003})
	t.fit("splitter of transcripts", l, epochs, draw)
	whole := Model{embedding: m.embedding, splitter: m.splitter, parser: m.parser, transcripts: &l.splitter}
	return Load(whole.Bytes())
}

// transcriber writes documents out as a speech recogniser would.
type transcriber struct {
	*training
	embedding *embedding
	spellings map[string]int // from a word to the form of its usual case

	words  []word
	starts []int // of paragraphs
}

func (t *transcriber) add(doc *data.Document) {
	noApostrophes, keepHyphens := t.rng.Float64() < noApostrophesShare, t.rng.Float64() < keepingHyphensShare
	for n, s := range doc.Sentences {
		if n == 0 || s.NewParagraph && t.rng.Float64() >= transcriptRunOn {
			t.starts = append(t.starts, len(t.words))
		}
		first, tokens := len(t.words), doc.TokensOf(s)
		for i := 0; i < len(tokens); i++ {
			f := formAt(tokens, i)
			switch {
			case f.word == "-" && f.spacing == touchesPrevious|touchesNext:
				if keepHyphens {
					t.words = append(t.words, word{form: t.forms.number(f)})
				}
			case data.IsPunctuation(f.word):
				if len(t.words) > first && isPause(f.word) {
					t.words[len(t.words)-1].ending = pauses
				}
			case noApostrophes && i+1 < len(tokens) && isClitic(tokens[i+1].Word):
				i++
				t.addWithoutApostrophe(f.word + tokens[i].Word)
			default:
				t.addWord(f.word)
			}
		}
		if len(t.words) > first {
			t.words[len(t.words)-1].ending = endsSentence
		}
	}
}

func (t *transcriber) addWord(written string) {
	number, seen := t.spellings[written]
	if !seen {
		written = strings.Clone(written)
		number = t.forms.number(form{word: t.embedding.usualCase(written)})
		t.spellings[written] = number
	}
	t.words = append(t.words, word{form: number})
}

// addWithoutApostrophe adds "its" for "it's", and "do" and "nt" for "don't".
func (t *transcriber) addWithoutApostrophe(written string) {
	for words := range token.Words(&data.Document{Text: strings.ReplaceAll(lexical.Fold(written), "'", "")}) {
		for _, w := range words {
			t.addWord(w)
		}
	}
}

func isPause(mark string) bool {
	return slices.Contains([]string{",", ";", ":", "--", "-", "("}, lexical.Fold(mark))
}

func isClitic(word string) bool {
	word = lexical.Lower(word)
	return word == "n't" || len(word) > 1 && len(word) <= 3 && word[0] == '\''
}
