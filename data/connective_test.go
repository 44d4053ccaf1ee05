package data_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/testenv"
)

func ExampleHeadOf() {
	fmt.Println(data.HeadOf("Nearly ten days before"))
	fmt.Println(data.HeadOf("instead of"))
	// Output:
	// {before [3] true}
	// {instead of [0 1] false}
}

func TestHeadsAgreeWithTheOfficialTable(t *testing.T) {
	table, err := files.ReadText(testenv.Shared(t, "scorer-cases", "connective-heads.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(table) {
		row := strings.Split(strings.TrimSpace(line), "\t")
		head := data.HeadOfAnnotated(row[0])
		if head.Text != row[1] || fmt.Sprint(head.Words) != "["+strings.ReplaceAll(row[2], ",", " ")+"]" {
			t.Errorf("%q has head %v, want %v", row[0], head, row[1:])
		}
	}
}

func TestOtherStringsStayWhole(t *testing.T) {
	for _, connective := range []string{"", "by", "not only but also", "and then", "only to", "because of", "in order for", "two after"} {
		if head := data.HeadOf(connective); head.Text != connective || head.PDTB2 || len(head.Words) != len(strings.Fields(connective)) {
			t.Errorf("%q has head %v", connective, head)
		}
	}
}

func TestHeadsUnderAnyModifier(t *testing.T) {
	for connective, want := range map[string]string{
		"roughly two weeks after":      "after [3]",
		"At some point before":         "before [3]",
		"a fortnight or so later":      "later [4]",
		"as early as 24 h after":       "after [5]",
		"no doubt because":             "because [2]",
		"in no small measure because":  "because [4]",
		"exactly as":                   "as [1]",
		"chiefly as a result":          "as a result [1 2 3]",
		"in sharp contrast":            "in contrast [0 2]",
		"partly as a direct result":    "as a result [1 2 4]",
		"30 minutes prior to":          "prior to [2 3]",
		"predominantly by":             "by [1]",
		"such as":                      "such as [0 1]",
		"as well as":                   "as well as [0 1 2]",
		"and later":                    "and later [0 1]",
		"before or after":              "before or after [0 1 2]",
		"not exclusively but":          "not exclusively but [0 1 2]",
		"not only but also":            "not only but also [0 1 2 3]",
		"followed four hours later by": "followed four hours later by [0 1 2 3 4]",
	} {
		if head := data.HeadOfAnnotated(connective); fmt.Sprint(head.Text, " ", head.Words) != want {
			t.Errorf("%q has head %v, want %s", connective, head, want)
		}
	}
}
