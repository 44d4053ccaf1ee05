package token_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/prose"
	"github.com/hence/hence/token"
)

func show(text string) string {
	var all []string
	for words := range token.Words(&data.Document{Text: text}) {
		all = append(all, words...)
	}
	return strings.Join(all, " ")
}

func check(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		if got := show(text); got != want {
			t.Errorf("%q\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestWords(t *testing.T) {
	check(t, map[string]string{
		"I can't, won’t and cannot.":               "I ca n't , wo n’t and can not .",
		"The dogs' owner's gonna say 'no'.":        "The dogs ' owner 's gon na say ' no ' .",
		"O'Hara's '90s, rock 'n' roll, get 'em":    "O'Hara 's '90s , rock ' n ' roll , get 'em",
		"Dr. J. Lee of the U.S., e.g. at No. 5.":   "Dr. J. Lee of the U.S. , e.g. at No. 5 .",
		"She said no. So did I. It ended.Then":     "She said no . So did I . It ended . Then",
		"a well-known co-founder, th- the e-mail":  "a well - known co-founder , th- the e-mail",
		"$1,200.50 (3/4, .5%) at 7:30pm, 1990–95":  "$ 1,200.50 ( 3/4 , .5 % ) at 7:30 pm , 1990 – 95",
		"Wait...what?! Yes--no—maybe :)":           "Wait ... what ?! Yes -- no — maybe :)",
		"(see https://example.org/a_(b)?c=1).":     "( see https://example.org/a_(b)?c=1 ) .",
		"Ask a-b.c@example.org, @ann, #tag or R&D": "Ask a-b.c@example.org , @ann , #tag or R&D",
		"no\u00a0break\u200bhere, soft\u00adly":    "no break here , softly",
		"fine👍🏽👨‍👩‍👧 cafe\u0301":                   "fine 👍🏽 👨‍👩‍👧 cafe\u0301",
		"``Yes,'' he said":                         "`` Yes , '' he said",
		"\x1b[1;32mWe left\x1b[0m.":                "We left .",
		"___ __ _ ____":                            "___ __ _ ____",
	})
}

func TestFullStops(t *testing.T) {
	check(t, map[string]string{
		"Mail Sales.Team@Example.Org or see WWW.EXAMPLE.ORG/A.": "Mail Sales.Team@Example.Org or see WWW.EXAMPLE.ORG/A .",
		"The XQ.4 gene binds CD8.TR7 at NASA.3 The end":         "The XQ.4 gene binds CD8.TR7 at NASA . 3 The end",
		"Use System.IO.File, os.Exit and .NET here.But not":     "Use System.IO.File , os.Exit and .NET here . But not",
		"Ask Mr.Lee about Hale v. Ross and the max. load.":      "Ask Mr. Lee about Hale v. Ross and the max. load .",
		"Nora I. Vance saw World War I. Spain did not.":         "Nora I. Vance saw World War I . Spain did not .",
		"It fell.³ It rose in 1987.4 The 1987.4 figure":         "It fell . ³ It rose in 1987 . 4 The 1987.4 figure",
	})
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"", "# é\n- don’t **go** [a](b.c)\r\n\r\n1. 5pm :) U.S.'s", "\xff👍\u200d www.", "# #", "be-\n\f\n2\n\ncause\u00ad\nx",
		"<p>a&amp;b&bne;<code>x y</code><br><td>c", "a[^1] `b\nc` <http://a.b>\n\n[^1]: d\n\n|a|\n|-|\n|\\||", "1. a. . . . b 2. C",
	} {
		for markup := range uint8(4) {
			f.Add(seed, markup)
		}
	}
	f.Fuzz(func(t *testing.T, text string, markup uint8) {
		doc := &data.Document{Text: text, Markup: []data.Markup{data.AutoMarkup, data.PlainText, data.Markdown, data.HTML}[markup%4]}
		doc.Tokens, doc.Sentences = token.Read(doc, nil)
		slicer, end := data.NewSlicer(text), 0
		for _, tok := range doc.Tokens {
			if tok.Start < end || tok.End > slicer.Len() || tok.Word == "" || strings.ContainsAny(tok.Word, " \t\r\n") {
				t.Fatalf("bad token %+v", tok)
			}
			written := slicer.Slice(data.Range{Start: tok.Start, End: tok.End})
			if doc.Markup == data.PlainText && written != tok.Word && !strings.ContainsAny(written, "-‐¬\u00ad") {
				t.Fatalf("%q stands at the place of %+v", written, tok)
			}
			end = tok.End
		}
		if err := doc.CheckSentences(); err != nil && len(doc.Tokens) <= data.MaxSentence {
			t.Fatal(err)
		}
		token.SettleEnds(doc.Tokens, make([]float32, len(doc.Tokens)))
		prose.MarkParagraphs(doc)
	})
}

// BenchmarkNoSpaces reads 1 MB at a time. A quadratic step would take minutes.
func BenchmarkNoSpaces(b *testing.B) {
	for _, unit := range []string{"a", "a-", "a.", "1,", "'a", "[a](", "*a", "www.", "www.)", "👍", "🇫", "\u200d", "a\n", "> ", "e-", "no.", "“"} {
		text := strings.Repeat(unit, 1<<20/len(unit))
		b.Run(unit, func(b *testing.B) {
			for b.Loop() {
				token.Split(text)
			}
		})
	}
}

func ExampleSplit() {
	tokens, passages := token.Split("# Café\nIt isn’t open.")
	for _, t := range tokens {
		fmt.Println(t.Word, t.Start, t.End)
	}
	fmt.Println(len(passages), "passages")
	// Output:
	// Café 2 6
	// It 7 9
	// is 10 12
	// n’t 12 15
	// open 16 20
	// . 20 21
	// 2 passages
}
