package report_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/app/report"
	"github.com/hence/hence/scorer"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const markup = `</script><script>alert(1)</script><img src=x onerror=alert(2)><!--`

// row is a relation by its words. A connective in brackets is an inserted one.
type row struct {
	sense                  data.Sense
	confidence             float64
	arg1, connective, arg2 string
}

// document makes each character a token.
func document(id, text string, rows ...row) *data.Document {
	part := func(words string) data.Part {
		start := utf8.RuneCountInString(text[:strings.Index(text, words)])
		span := data.Span{{Start: start, End: start + utf8.RuneCountInString(words)}}
		return data.Part{Chars: span, Tokens: span, Text: words}
	}
	doc := &data.Document{ID: id, Text: text}
	for _, row := range rows {
		r := data.Relation{
			DocID: id, Senses: []data.Sense{row.sense}, Confidence: row.confidence, Arg1: part(row.arg1), Arg2: part(row.arg2),
		}
		if strings.HasPrefix(row.connective, "(") {
			r.Type, r.Connective.Text = data.Implicit, strings.Trim(row.connective, "()")
		} else {
			r.Type, r.Connective = data.Explicit, part(row.connective)
		}
		doc.Relations = append(doc.Relations, r)
	}
	return doc
}

func rain() *data.Document {
	return document(markup, "🙂🙂 We left because it rained 🌧. The road was shut.\n\nHe typed "+markup+" but nothing ran.",
		row{"Contingency.Cause.Reason", 0.9, "We left", "because", "it rained 🌧"},
		row{"Contingency.Cause.Result", 0.3, "it rained 🌧", "(so)", "The road was shut"},
		row{"Comparison.Contrast", 0.6, "He typed " + markup, "but", "nothing ran"})
}

func choices() *data.Document {
	return document("choices", "Walk or take some bus. We didn’t drive. Instead we\ncycled. So we were late.",
		row{"Expansion.Alternative", 0.8, "Walk", "or", "take some bus"},
		row{"Expansion.Alternative.Chosen alternative", 0.7, "We didn’t drive", "Instead", "we\ncycled"},
		row{"Contingency.Cause.Result", 0.4, "we\ncycled", "So", "we were late"})
}

// rambling has arguments that fit no card. Arg2 may end with "at dusk".
func rambling(arg2End string) *data.Document {
	arg1 := strings.Repeat("the tide came in and ", 40) + "went out"
	arg2 := strings.Repeat("gulls flew over us and ", 40) + "left"
	return document("rambling", arg1+" while "+arg2+" at dusk.",
		row{"Temporal.Synchrony", 0.5, arg1, "while", arg2 + arg2End})
}

func withoutText() *data.Document {
	return &data.Document{
		ID: "tokens only",
		Tokens: []data.Token{
			{Word: "Go", Start: 50, End: 52}, {Word: "🙂", Start: 60, End: 61}, {Word: "!", Start: 61, End: 62},
		},
		Relations: []data.Relation{{Arg1: data.Part{Tokens: data.SpanOf(0)}, Arg2: data.Part{Tokens: data.SpanOf(1)}}},
	}
}

func pageOf(documents ...*data.Document) []byte {
	var html bytes.Buffer
	p := report.NewPage(&html, "</title>"+markup)
	for _, doc := range documents {
		must(0, p.Add(doc))
	}
	err := p.Close()
	return must(html.Bytes(), err)
}

// comparison has, in order: wrong Arg1 and sense, missed, right; right, other tokens, right; a shorter Arg2.
func comparison() []byte {
	golds := []*data.Document{rain(), choices(), rambling(" at dusk")}
	system := slices.Concat(slices.Delete(rain().Relations, 1, 2), choices().Relations, rambling("").Relations)
	system[0] = document(markup, rain().Text, row{"Temporal.Synchrony", 0.9, "left", "because", "it rained 🌧"}).Relations[0]
	system[3].Arg1.Tokens = data.Span{{Start: 24, End: 38}}

	var warnings []string
	gold := slices.Concat(golds[0].Relations, golds[1].Relations, golds[2].Relations)
	result := must(scorer.Score(gold, system, scorer.Options{Warn: func(w string) { warnings = append(warnings, w) }}))
	var html bytes.Buffer
	p := report.NewPage(&html, "comparison")
	for _, doc := range golds {
		isOther := func(pair scorer.Pair) bool { return pair.Either().DocID != doc.ID }
		must(0, p.AddPairs(doc, slices.DeleteFunc(must(result.Pairs()), isOther)))
	}
	err := errors.Join(p.AddScores(result, warnings), p.Close())
	return must(html.Bytes(), err)
}

// many has more relations than the list shows at once.
func many() *data.Document {
	var text strings.Builder
	var rows []row
	for i := range 310 {
		r := row{"Expansion.Conjunction", 0.5, fmt.Sprintf("Boat %d sailed", i), "(and)", fmt.Sprintf("Boat %d sank", i)}
		fmt.Fprintf(&text, "%s. %s. ", r.arg1, r.arg2)
		rows = append(rows, r)
	}
	return document("many", text.String(), rows...)
}
