package token_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/token"
)

// show joins words with spaces, and paragraphs with " | ".
func show(text string) string {
	var paragraphs []string
	for words := range token.Paragraphs(text) {
		paragraphs = append(paragraphs, strings.Join(words, " "))
	}
	return strings.Join(paragraphs, " | ")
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
		"no\u00a0break\u200bhere, soft\u00adly":    "no break here , soft\u00adly",
		"fine👍🏽👨‍👩‍👧 cafe\u0301":                   "fine 👍🏽 👨‍👩‍👧 cafe\u0301",
		"``Yes,'' he said":                         "`` Yes , '' he said",
		"\x1b[1;32mWe left\x1b[0m.":                "We left .",
		"___ __ _ ____":                            "___ __ _ ____",
	})
}

func TestMarkdown(t *testing.T) {
	check(t, map[string]string{
		"# Title #\nIt is **very _big_**, *but* `x` isn't.": "Title | It is very big , but x is n't .",
		"2*3*4 and a * b, snake_case, a note*":              "2 * 3 * 4 and a * b , snake_case , a note *",
		"See [the page](https://example.org/a) [1](a).":     "See the page [ 1 ] ( a ) .",
		"Buy:\n- eggs, which\n  are cheap\n* milk":          "Buy : | eggs , which are cheap | milk",
		"Steps\n1. Mix.\n2) Bake.":                          "Steps | Mix . | Bake .",
		"Title\n=====\n> We left\n> early.\n\n* * *\nEnd":   "Title | We left early . | End",
		"Run\n```sh\nmake\n```\nNow":                        "Run | make | Now",
	})
}

func TestParagraphs(t *testing.T) {
	check(t, map[string]string{
		".START \n\nOne. \n\nTwo. \n":                "One . | Two .",
		"One.\r\n \r\nTwo.\r\rThree.\u2029Four.":     "One . | Two . | Three . | Four .",
		"We left. It rained.\nThey stayed.":          "We left . It rained . | They stayed .",
		"We left.\nIt rained.\n\nThey stayed.":       "We left . It rained . | They stayed .",
		"Title\n\nWe left. It rained.\nThey stayed.": "Title | We left . It rained . | They stayed .",
		"We left because\nit rained.":                "We left because it rained .",
		"We all left the old house\n- it was cold - and\nwalked until we were at number\n12. Then we slept.":       "We all left the old house - it was cold - and walked until we were at number 12 . Then we slept .",
		"We left the house because\nit rained.\nThey stayed on until the\nmorning came up at last.\nNo one slept.": "We left the house because it rained . | They stayed on until the morning came up at last . No one slept .",
	})
}

func FuzzSplit(f *testing.F) {
	for _, seed := range []string{"", "# é\n- don’t **go** [a](b.c)\r\n\r\n1. 5pm :) U.S.'s", "\xff👍\u200d www.", "# #"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		tokens, starts := token.Split(text)
		slicer, end := data.NewSlicer(text), 0
		for _, tok := range tokens {
			if tok.Start < end || tok.Word == "" || strings.ContainsAny(tok.Word, " \t\r\n") || slicer.Slice(data.Range{Start: tok.Start, End: tok.End}) != tok.Word {
				t.Fatalf("bad token %+v", tok)
			}
			end = tok.End
		}
		if len(tokens) > 0 && (starts[0] != 0 || !slices.IsSorted(starts) || starts[len(starts)-1] >= len(tokens)) {
			t.Fatalf("paragraphs start at %v, in %d tokens", starts, len(tokens))
		}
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
	tokens, paragraphStarts := token.Split("# Café\nIt isn’t open.")
	for _, t := range tokens {
		fmt.Println(t.Word, t.Start, t.End)
	}
	fmt.Println(paragraphStarts)
	// Output:
	// Café 2 6
	// It 7 9
	// is 10 12
	// n’t 12 15
	// open 16 20
	// . 20 21
	// [0 1]
}
