package conll_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
)

const validLine = `{"DocID":"a","Type":"Implicit","Sense":["EntRel"],"Connective":{"TokenList":[]},"Arg1":{"TokenList":[0,1]},"Arg2":{"TokenList":[2]}}`

var threeTokens = conll.Validator{Documents: map[string]*data.Document{"a": {ID: "a", Tokens: make([]data.Token, 3)}}}

func TestValidatorNamesEachFault(t *testing.T) {
	for _, c := range [][3]string{
		{"", "", "<nil>"},
		{"[2]", "[[0,1,2,0,2]]", "<nil>"},
		{`"Type"`, `"type"`, "has no Type"},
		{"Implicit", "implicit", `Type is "implicit"`},
		{"Implicit", "Hypophora", `Type is "Hypophora"`},
		{`["EntRel"]`, `[]`, "list of one sense"},
		{`"EntRel"`, `"EntRel","EntRel"`, "list of one sense"},
		{"EntRel", "Expansion.List", `use "Expansion.Conjunction"`},
		{`{"TokenList":[]}`, "{}", "Connective must be an object with a TokenList"},
		{"[2]", "null", "TokenList of Arg2 is null"},
		{"[2]", `["2"]`, "a token index is a string"},
		{"[2]", "[3]", "has 3 tokens"},
		{"[0,1]", "[1,0]", "index 0 after 1"},
		{"[0,1]", "[1,1]", "index 1 after 1"},
		{`"a"`, `"b"`, `document "b" is not in the dataset`},
		{`"DocID":"a",`, "", "no DocID"},
		{"[2]}}", "[2", "cut short"},
		{validLine, "[]", "must be an object"},
	} {
		var got []conll.Verdict
		for verdict, err := range threeTokens.Validate(strings.NewReader("\n"+strings.Replace(validLine, c[0], c[1], 1)), "test") {
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, verdict)
		}
		if len(got) != 1 || got[0].Line != 2 || !strings.Contains(fmt.Sprint(got[0].Fault), c[2]) {
			t.Errorf("%s as %s: got %v, want %q", c[0], c[1], got, c[2])
		}
	}
}

func FuzzValidate(f *testing.F) {
	f.Add(validLine)
	f.Fuzz(func(t *testing.T, text string) {
		for verdict, err := range threeTokens.Validate(strings.NewReader(text), "fuzz") {
			if err != nil || verdict.Fault != nil {
				continue
			}
			line := strings.ToValidUTF8(strings.Split(text, "\n")[verdict.Line-1], "?")
			if _, err := conll.DecodeRelation([]byte(line)); err != nil {
				t.Errorf("a valid line cannot be read: %v", err)
			}
		}
	})
}
