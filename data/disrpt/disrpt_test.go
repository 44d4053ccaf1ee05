package disrpt

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conllu"
)

func document(words string) *data.Document {
	doc := &data.Document{ID: "a"}
	for word := range strings.FieldsSeq(words) {
		doc.Tokens = append(doc.Tokens, data.Token{Word: word, Start: len(doc.Text), End: len(doc.Text) + len(word)})
		doc.Text += word + " "
	}
	doc.Sentences = []data.Sentence{{Range: data.Range{End: len(doc.Tokens)}}}
	return doc
}

func explicit(sense data.Sense, connective, arg1, arg2 []int) data.Relation {
	r := data.Relation{Type: data.Explicit, Senses: []data.Sense{sense}}
	r.Connective.Tokens, r.Arg1.Tokens, r.Arg2.Tokens = data.SpanOf(connective...), data.SpanOf(arg1...), data.SpanOf(arg2...)
	return r
}

func rels(units ...string) string {
	file := Header
	for _, pair := range units {
		file += "a\t" + strings.ReplaceAll(pair, " ", "\t") + strings.Repeat("\t_", columns-3) + "\n"
	}
	return file
}

func TestEveryFullSenseHasALabel(t *testing.T) {
	for _, sense := range slices.Concat(data.PDTB3.Senses(), data.PDTB2.Senses(), data.CoNLL.Senses()) {
		if _, ok := Label(sense); ok == (sense == data.SenseEntRel) {
			t.Errorf("%s: has a label: %v", sense, ok)
		}
	}
}

func TestLikeliestSumsSenses(t *testing.T) {
	label, sense := likeliest([]data.SenseProbability{
		{Sense: data.SenseEntRel, Probability: 0.4}, {Sense: "Expansion.Conjunction", Probability: 0.25},
		{Sense: "Contingency.Cause.Result", Probability: 0.2}, {Sense: "Contingency.Cause.Reason", Probability: 0.15},
	})
	if label != "causal" || sense != "Contingency.Cause.Result" {
		t.Errorf("got %s, %s", label, sense)
	}
}

func TestPlace(t *testing.T) {
	doc := document("If it rains , we eat and then leave . Nobody stays .")
	doc.Relations = []data.Relation{
		explicit("", []int{0}, []int{4, 5, 6, 7, 8}, []int{1, 2}),
		explicit("", []int{6}, []int{4, 5}, []int{7, 8}),
		explicit("", []int{7}, []int{4, 5}, []int{8}),
	}
	read, err := ReadRels(strings.NewReader(rels("1-4 5-10", "5-6 7-10", "5-6 7-10", "1-10 11-13")), "a.rels")
	if err != nil {
		t.Fatal(err)
	}
	var rows []*Row
	for i := range read {
		rows = append(rows, &read[i])
	}
	var got []string
	for _, r := range place(doc, rows) {
		got = append(got, doc.Words(r.Arg1.Tokens)+"|"+doc.Words(r.Connective.Tokens)+"|"+doc.Words(r.Arg2.Tokens))
	}
	want := []string{"we eat and then leave|If|it rains", "we eat|and|then leave", "we eat|then|and leave", "If it rains , we eat and then leave||Nobody stays"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnnotate(t *testing.T) {
	doc := document("We waited . But if it rains , then we eat and then leave . To save time , we ran .")
	doc.Sentences = []data.Sentence{{Range: data.Range{End: 3}}, {Range: data.Range{Start: 3, End: 15}}, {Range: data.Range{Start: 15, End: 22}}}
	doc.Tokens[6].Label, doc.Tokens[6].Head = "advcl", 8
	doc.Tokens[16].Label, doc.Tokens[16].Head = "advcl", 6
	file := Header
	for _, row := range []string{
		"1-3 4-15 explicit comparison.contrast", "4-8 9-15 explicit contingency.condition.arg2-as-cond",
		"10-11 12-15 explicit expansion.conjunction", "10-11 12-15 explicit temporal.asynchronous.precedence",
		"16-19 20-22 implicit contingency.purpose.arg2-as-goal", "16-19 20-22 implicit contingency.cause.reason;odd",
		"4-15 16-22 explicit expansion.conjunction", "4-15 16-22 implicit _",
	} {
		f := strings.Fields(row)
		file += "a\t" + f[0] + "\t" + f[1] + strings.Repeat("\t_", 9) + "\t" + f[2] + "\t" + f[3] + "\t_\n"
	}
	read, err := ReadRels(strings.NewReader(file), "a.rels")
	if err != nil {
		t.Fatal(err)
	}
	var rows []*Row
	for i := range read[:6] {
		rows = append(rows, &read[i])
	}
	var marked []data.Range
	for _, token := range []int{3, 4, 8, 11, 12} {
		marked = append(marked, data.Range{Start: token, End: token + 1})
	}
	if leftOut, err := Annotate(doc, marked, rows); err != nil || leftOut != nil {
		t.Fatal(leftOut, err)
	}
	var got []string
	for _, r := range doc.Relations {
		got = append(got, fmt.Sprint(r.Arg1.Text, "|", r.Connective.Text, "|", r.Arg2.Text, "|", len(r.Senses)))
	}
	want := []string{
		"We waited|But|if it rains , then we eat and then leave|1", "we eat and then leave|if then|But it rains|1",
		"we eat|and|then leave|1", "we eat|then|and leave|1", "we ran||To save time|2",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if leftOut, _ := Annotate(doc, nil, []*Row{&read[6], &read[7]}); len(leftOut) != 2 {
		t.Errorf("rows without a connective or a sense gave %v", doc.Relations)
	}
}

func TestDirectionFollowsTheSense(t *testing.T) {
	for sense, want := range map[data.Sense]string{
		"Contingency.Cause.Result": "1>2 1<2", "Temporal.Asynchronous.Precedence": "1>2 1<2",
		"Comparison.Concession.Arg1-as-denier": "1>2 1<2", "Contingency.Cause.Reason": "1<2 1>2", "Expansion.Conjunction": "1<2 1>2",
	} {
		doc, first, second := document("a b"), []int{0}, []int{1}
		doc.Relations = []data.Relation{explicit(sense, nil, first, second), explicit(sense, nil, second, first)}
		rows, _ := Rows(doc)
		if got := rows[0].fields[directionColumn] + " " + rows[1].fields[directionColumn]; got != want {
			t.Errorf("%s: got %s, want %s", sense, got, want)
		}
	}
}

func TestScoreConnectives(t *testing.T) {
	labelled := func(words, marks string) conllu.Annotated {
		doc := conllu.Annotated{Document: document(words)}
		for _, mark := range marks {
			doc.Rows = append(doc.Rows, conllu.Row{Misc: map[rune]string{'B': begins, 'I': inside, 'O': outside}[mark]})
		}
		return doc
	}
	gold := []conllu.Annotated{labelled("a b c d e f", "BIOBOB"), labelled("__ _", "BO")}
	got, err := ScoreConnectives(gold, []conllu.Annotated{labelled("a b c d e f", "BOOIOB"), labelled("__ _", "OO")})
	if got.All != (Counts{1, 2, 4}) || got.Unmasked != (Counts{1, 2, 3}) || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := ScoreConnectives(gold, []conllu.Annotated{gold[1], gold[1]}); err == nil {
		t.Error("other tokens were scored")
	}
}

func FuzzReadRels(f *testing.F) {
	f.Add(rels("1-4 5-10", "7,1-2 3"))
	f.Fuzz(func(t *testing.T, file string) {
		rows, _ := ReadRels(strings.NewReader(file), "a.rels")
		for _, row := range rows {
			if row.Units[0].Len() == 0 || row.Units[1].Len() == 0 || row.Units[0].First() < 0 {
				t.Fatalf("%q has the units %v", &row, row.Units)
			}
		}
	})
}

func ExampleRows() {
	doc := document("If it rains we leave")
	doc.Relations = []data.Relation{explicit("Contingency.Condition.Arg2-as-cond", []int{0}, []int{3, 4}, []int{1, 2})}
	rows, _ := Rows(doc)
	fmt.Println(strings.ReplaceAll(rows[0].String(), "\t", "|"))
	// Output: a|1-3|4-5|If it rains|we leave|If it rains|we leave|1-5|1-5|If it rains we leave|If it rains we leave|1>2|explicit|contingency.condition.arg2-as-cond|condition
}
