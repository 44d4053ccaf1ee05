package syntax

import (
	"strings"

	"github.com/hence/hence/data"
)

// Count is how many items the gold data has, how many the system has, and how many agree.
type Count struct{ Gold, System, Correct int }

// F1 returns a percentage.
func (c Count) F1() float64 { return 200 * float64(c.Correct) / float64(max(1, c.Gold+c.System)) }

func (c *Count) add(gold, system int) { c.Gold, c.System = c.Gold+gold, c.System+system }

func (c *Count) credit(correct bool) {
	if correct {
		c.Correct++
	}
}

// Scores are the measures of the CoNLL 2018 shared task. Tokens and sentences
// agree if they cover the same characters. Punctuation counts, and the subtypes
// of labels do not. The zero value is ready to use.
type Scores struct{ Tokens, Sentences, XPOS, UAS, LAS Count }

// Add compares two analyses of the same text.
func (s *Scores) Add(gold, system *data.Document) {
	s.Sentences.add(len(gold.Sentences), len(system.Sentences))
	for _, c := range []*Count{&s.Tokens, &s.XPOS, &s.UAS, &s.LAS} {
		c.add(len(gold.Tokens), len(system.Tokens))
	}
	goldSentences, goldArcs := map[data.Range]bool{}, map[data.Range]arc{}
	for _, sentence := range gold.Sentences {
		tokens := gold.TokensOf(sentence)
		goldSentences[characters(tokens)] = true
		for i := range tokens {
			goldArcs[characters(tokens[i:i+1])] = arcOf(tokens, i)
		}
	}
	for _, sentence := range system.Sentences {
		tokens := system.TokensOf(sentence)
		s.Sentences.credit(goldSentences[characters(tokens)])
		for i := range tokens {
			if want, aligned := goldArcs[characters(tokens[i:i+1])]; aligned {
				got := arcOf(tokens, i)
				s.Tokens.Correct++
				s.XPOS.credit(got.tag == want.tag)
				s.UAS.credit(got.head == want.head)
				s.LAS.credit(got.head == want.head && got.label == want.label)
			}
		}
	}
}

type arc struct {
	tag, label string
	head       data.Range // empty for the root
}

func arcOf(tokens []data.Token, i int) arc {
	t := tokens[i]
	a := arc{tag: t.Tag}
	a.label, _, _ = strings.Cut(t.Label, ":")
	if t.Head > 0 {
		a.head = characters(tokens[t.Head-1 : t.Head])
	}
	return a
}

func characters(tokens []data.Token) data.Range {
	return data.Range{Start: tokens[0].Start, End: tokens[len(tokens)-1].End}
}
