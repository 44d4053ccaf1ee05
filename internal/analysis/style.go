package analysis

import (
	"math"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/ml/linear"
)

// Style describes the kind of text in one window of a document.
type Style struct {
	Rates    [len(usualRates)]float32 // each near 0 for average prose
	Register [len(usualRates)]Key     // each rate as low, usual or high
}

// StyleAt returns the style around a token. It is the same whether all of the
// document was analysed, as in training, or just the token's window.
func (d *Doc) StyleAt(token int) *Style { return &d.styles[d.SentenceOf(token).style] }

// longestWindow is the most sentences that are parsed at once. It bounds memory,
// and lets threads share one long document.
const longestWindow = 500

// Windows divides a document's sentences into runs of about equal length.
func Windows(source *data.Document) []data.Range {
	sentences := len(source.Sentences)
	windows := make([]data.Range, (sentences+longestWindow-1)/longestWindow)
	for i := range windows {
		windows[i] = data.Range{Start: i * sentences / len(windows), End: (i + 1) * sentences / len(windows)}
	}
	return windows
}

// measureStyles takes the source's numbers of the sentences that d holds.
func (d *Doc) measureStyles(held data.Range) {
	for _, window := range Windows(d.Source) {
		start, end := max(window.Start, held.Start)-held.Start, min(window.End, held.End)-held.Start
		if start >= end {
			continue
		}
		for i := start; i < end; i++ {
			d.Sentences[i].style = len(d.styles)
		}
		d.styles = append(d.styles, d.measureStyle(d.Sentences[start:end]))
	}
}

// usualRates is how often each thing that Style counts occurs in a sentence of mixed prose.
var usualRates = [...]float32{
	tokens: 18, speakers: 0.6, numerals: 0.35, names: 1.2, interjections: 0.15,
	pastTenses: 0.3, paragraphs: 0.35, subjectless: 0.25, questions: 0.07, imperatives: 0.1,
}

const (
	tokens = iota
	speakers
	numerals
	names
	interjections
	pastTenses
	paragraphs
	subjectless
	questions
	imperatives
)

var (
	properNoun, interjection, baseVerb = linear.Name("NNP"), linear.Name("UH"), linear.Name("VB")
	questionMark                       = WordKey("?")
)

func (d *Doc) measureStyle(sentences []Sentence) (style Style) {
	var counts [len(usualRates)]Key
	start, end := sentences[0].Start, sentences[len(sentences)-1].End
	counts[tokens] = Key(end - start)
	for i := start; i < end; i++ {
		t := &d.Tokens[i]
		counts[speakers] += linear.Flag(t.Is(Speaker))
		counts[numerals] += linear.Flag(t.Is(Numeral))
		counts[names] += linear.Flag(t.Tag == properNoun)
		counts[interjections] += linear.Flag(t.Tag == interjection)
	}
	for i := range sentences {
		s := &sentences[i]
		root := &d.Tokens[s.Root]
		counts[pastTenses] += linear.Flag(root.Is(Past))
		counts[paragraphs] += linear.Flag(s.NewParagraph)
		counts[subjectless] += linear.Flag(root.Subject == None)
		counts[questions] += linear.Flag(s.Ending == questionMark)
		counts[imperatives] += linear.Flag(root.Subject == None && root.Tag == baseVerb)
	}
	// A short text is drawn towards the average by so many imaginary sentences.
	const prior, leeway = 5, 0.2
	for i, usual := range usualRates {
		rate := (float32(counts[i]) + float32(prior*usual)) / float32(len(sentences)+prior)
		rate = float32(math.Sqrt(float64(rate/usual))) - 1
		style.Rates[i] = rate
		style.Register[i] = Key(i)<<2 + linear.Flag(rate > -leeway) + linear.Flag(rate > leeway)
	}
	return style
}
