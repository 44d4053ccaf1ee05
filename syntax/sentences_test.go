package syntax

import (
	"strings"
	"testing"

	"github.com/hence/hence/data"
)

func sentencesOf(doc *data.Document) string {
	var sentences []string
	for _, s := range doc.Sentences {
		sentences = append(sentences, doc.Words(data.Span{s.Range}))
	}
	return strings.Join(sentences, " | ")
}

// hardSentences have " | " where one sentence ends and the next begins.
var hardSentences = []string{
	"Her brother settled in the U.K. | Nevertheless, he kept his flat.",
	"They sold pans, lids, etc. | Sadly, nobody came.",
	"The shop is on Mill St. | It opens at 9 a.m. | Dr. Okafor owns it.",
	"We need vitamin D. | Without it, bones soften.",
	"The U.N. Security Council met at 4 p.m. on Monday.",
	"The dept. closed when the mgr. retired.",
	"The lit. review was late because the avg. reader is slow.",
	"The court followed Marsh v. Tilden because the facts were alike.",
	"A letter from Walter I. Brandt arrived after J. R. Okoye had left.",
	"It was between him and I. | Then it was over.",
	"Send it to Front.Office@Example.com unless it is urgent.",
	"A call to File.ReadAllText or time.Sleep blocks until it is done.",
	"“Are we there?” the child asked. | “Not yet!” Maria shouted.",
	`"Who knows?" Mr. Adeyemi said. | "Stop!" | He ran off.`,
	"Prices doubled that year.7 | Rents followed.8,9 | Wages did not.[10] | So people left.",
	`She wrote "never again."14 | Then she left.`,
	"He called it “a fraud.”³ | Others agreed.",
	"We stayed because 1. the road was shut and 2. the car was old.",
	"There are two faults: 1. It leaks and 2. It rattles.",
	"1) Wash the rice | 2) Boil the water | 3) Wait",
	"Our team scored 1. | Theirs scored 2. | We went home.",
	"The bridge . . . had been shut since the flood.",
	"The report says that the wall “was weak . . . .” | Nobody read it.",
	"She watched Jeopardy! every night while he cooked.",
	"He joined Yahoo! Finance after Wham! split up.",
	"The rule (it dates from 1920.) still holds.",
	"THE ROAD WAS SHUT. | SO WE WALKED TO THE U.S. BORDER.",
}

func TestHardSentences(t *testing.T) {
	m := builtin(t)
	for _, want := range hardSentences {
		if got := sentencesOf(analyzed(m, strings.ReplaceAll(want, " | ", " "), 1)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

const transcript = "we missed the train because the taxi was late | the next one came after an hour | it was really cold"

func TestEditedProseHasNoEndWithoutPunctuationBeforeANumberOrLowerCase(t *testing.T) {
	for _, text := range []string{
		"Table 4: Buffers held 12 mM NaCl, 3.0 mM DTT, 2.5 mM of each salt, 5.0 mM each of two others and [γ-32P]ATP.",
		"Table 7: The factor binds to intron 2.",
	} {
		if doc := analyzed(builtin(t), text, 1); len(doc.Sentences) != 1 {
			t.Errorf("got %s", sentencesOf(doc))
		}
	}
}

func TestATranscriptGetsSentences(t *testing.T) {
	if got := sentencesOf(analyzed(builtin(t), strings.ReplaceAll(transcript, " | ", " "), 1)); got != transcript {
		t.Errorf("got %s", got)
	}
}

func TestAPartWithoutTranscriptsAnalysesAlike(t *testing.T) {
	m := builtin(t)
	old, err := Load((&Model{embedding: m.embedding, splitter: m.splitter, parser: m.parser}).Bytes())
	if err != nil || old.transcripts != nil {
		t.Fatal(err)
	}
	if got, want := analysis(analyzed(old, story, 1).Tokens), analysis(analyzed(m, story, 1).Tokens); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	checkTrees(t, analyzed(old, transcript, 1))
}

func TestCapitalsChangeNoAnalysis(t *testing.T) {
	const text = "The wind had risen, so the boats stayed in London. Nobody was hurt."
	m := builtin(t)
	shouted := analyzed(m, strings.ToUpper(text), 1)
	if got, want := analysis(shouted.Tokens), analysis(analyzed(m, text, 1).Tokens); got != want || shouted.Tokens[1].Word != "WIND" {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestLinesThatAreSentencesAreNotSplit(t *testing.T) {
	doc := &data.Document{Text: "It rained. We left\nand they stayed", Lines: data.SentenceLines}
	builtin(t).Analyze(doc, 1)
	if got := sentencesOf(doc); got != "It rained. We left | and they stayed" || doc.Sentences[1].NewParagraph {
		t.Errorf("got %s", got)
	}
}

func TestTheSplitterOfTranscriptsLearnsItsData(t *testing.T) {
	m, text := builtin(t), strings.Repeat("Dogs bark. We saw the big old bark. ", 40)
	docs := make([]*data.Document, 10)
	for i := range docs {
		docs[i] = analyzed(m, text, 1)
	}
	m, err := m.WithTranscripts(docs, []string{text}, Options{Epochs: 4})
	if err != nil {
		t.Fatal(err)
	}
	const want = "dogs bark | we saw the big old bark | dogs bark"
	if got := sentencesOf(analyzed(m, strings.ReplaceAll(want, " | ", " "), 1)); got != want {
		t.Errorf("got %s", got)
	}
}
