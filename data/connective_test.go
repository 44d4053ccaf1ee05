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
		head := data.HeadOf(row[0])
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
