package analysis

import (
	"math"

	"github.com/hence/hence/internal/ml/linear"
)

// Style describes the kind of text in a few rates, each near 0 for average prose.
type Style [len(usualRates)]float32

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

func (d *Doc) measureStyle() (style Style) {
	var counts [len(usualRates)]Key
	counts[tokens] = Key(len(d.Tokens))
	for i := range d.Tokens {
		t := &d.Tokens[i]
		counts[speakers] += linear.Flag(t.Is(Speaker))
		counts[numerals] += linear.Flag(t.Is(Numeral))
		counts[names] += linear.Flag(t.Tag == properNoun)
		counts[interjections] += linear.Flag(t.Tag == interjection)
	}
	for i := range d.Sentences {
		s := &d.Sentences[i]
		root := &d.Tokens[s.Root]
		counts[pastTenses] += linear.Flag(root.Is(Past))
		counts[paragraphs] += linear.Flag(s.NewParagraph)
		counts[subjectless] += linear.Flag(root.Subject == None)
		counts[questions] += linear.Flag(s.Ending == questionMark)
		counts[imperatives] += linear.Flag(root.Subject == None && root.Tag == baseVerb)
	}
	// A short text is drawn towards the average by so many imaginary sentences.
	const prior = 5
	for i, usual := range usualRates {
		rate := (float32(counts[i]) + float32(prior*usual)) / float32(len(d.Sentences)+prior)
		style[i] = float32(math.Sqrt(float64(rate/usual))) - 1
	}
	return style
}
