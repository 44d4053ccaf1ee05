package argid

import (
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/internal/testenv"
	"github.com/hence/hence/lexical"
)

func TestRules(t *testing.T) {
	const first = "It rained/VBD ."
	for _, c := range []struct {
		name       string
		sentences  []string
		connective data.Span
		arg1, arg2 string // empty if no rule applies
	}{
		{"sentenceInitial", []string{first, "But we walked ."}, data.SpanOf(3), "It rained", "we walked"},
		{"sentenceInitial after a quote", []string{first, `" However , we walked . "`}, data.SpanOf(4), "It rained", "we walked"},
		{"sentenceInitial with nothing before", []string{"But we walked ."}, data.SpanOf(0), "", ""},
		{"frontedClause", []string{first, "Even though it poured , we walked ."}, data.SpanOf(3, 4), "we walked", "it poured"},
		{"afterPunctuation", []string{"It rained/VBD , so we left ."}, data.SpanOf(3), "It rained", "we left"},
		{"no punctuation", []string{"the chairman and chief executive"}, data.SpanOf(2), "", ""},
		{"splitArgument", []string{first, "Writing patterns , however , is/VBZ easy ."}, data.SpanOf(6), "It rained", "Writing patterns … is easy"},
		{"not split after a full clause", []string{first, "We left/VBD , and , sadly , got wet ."}, data.SpanOf(6), "We left", "sadly , got wet"},
		{"neighbouringSentences", []string{first, "We stayed in ."}, nil, "It rained", "We stayed in"},
	} {
		source := testenv.Document(c.sentences...)
		doc, site := analysis.Whole(source, new(lexical.Words)), analysis.Site{Kind: proposal.AtSentence, At: 3}
		if c.connective != nil {
			site = analysis.Site{At: c.connective.First(), Connective: c.connective}
		}
		link, ok := Rules{}.Choose(doc, site, false)
		ok = ok && Finisher{Gaps: true}.Finish(doc, &link)
		if arg1, arg2 := testenv.Show(source, link.Arg1), testenv.Show(source, link.Arg2); ok != (c.arg1 != "") || arg1 != c.arg1 || arg2 != c.arg2 {
			t.Errorf("%s: got %q and %q", c.name, arg1, arg2)
		}
	}
}

func TestFinisher(t *testing.T) {
	all := Finisher{Gaps: true, Attribution: true}
	for _, c := range []struct {
		finisher       Finisher
		sentence, want string
	}{
		{Finisher{}, `" ( Prices rose/VBD 5 % ) . "`, "Prices rose 5 %"},
		{Finisher{}, "But prices fell/VBD , she added/VBD .", "But prices fell , she added"},
		{all, "But prices fell/VBD , she added/VBD , citing the frost .", "But prices fell"},
		{all, "On Monday , she told/VBD the bank that/IN prices fell/VBD , officials said/VBD .", "prices fell"},
		{all, "According to the bank , prices fell/VBD .", "prices fell"},
		{all, `At any rate , she added/VBD , " India needs/VBZ the sugar .`, "At any rate … India needs the sugar"},
		{all, `" Prices fell/VBD , " said/VBD a trader , who sold/VBD .`, "Prices fell"},
		{all, "The bank said/VBD that/IN prices fell/VBD .", "prices fell"},
		{all, "Prices fell/VBD , according to the bank .", "Prices fell"},
		{all, "She added/VBD the sugar .", "She added the sugar"},
		{all, "She said/VBD .", "She said"},
		{all, "! ?", ""},
	} {
		source := testenv.Document(c.sentence)
		whole := data.Span{source.Sentences[0].Range}
		if got := testenv.Show(source, c.finisher.finish(analysis.Whole(source, new(lexical.Words)), whole)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.sentence, got, c.want)
		}
	}
}
