package table_test

import (
	"os"
	"strings"
	"testing"

	"github.com/hence/hence/internal/table"
)

func ExampleWrite() {
	t := table.Table{Title: "Senses", Header: []string{"sense", "F1"}}
	t.Add("Contrast", "0.5")
	t.Add("EntRel", "0.125")
	_ = table.Write(os.Stdout, table.Text, t)
	// Output:
	// Senses
	// sense        F1
	// Contrast    0.5
	// EntRel    0.125
}

func TestCellsStayText(t *testing.T) {
	hostile := table.Table{Header: []string{"a", "b"}, Rows: [][]string{{"=1+1", "-0.5"}, {"[x|\x1b_%", "+2"}, {"日本"}}}
	for format, want := range map[table.Format]string{
		table.Text:     "a          b\n=1+1    -0.5\n[x| _%    +2\n日本\n",
		table.CSV:      "a,b\n'=1+1,-0.5\n[x| _%,+2\n日本,\n",
		table.Markdown: "|---|--:|\n| =1+1      | -0.5 |\n| \\[x\\| \\_% |   +2 |\n",
		table.LaTeX:    `{[}x\textbar{} \_\% &   +2 \\`,
	} {
		var got strings.Builder
		if err := table.Write(&got, format, hostile); err != nil || !strings.Contains(got.String(), want) {
			t.Errorf("%s: got\n%s\nwant\n%s\n%v", format, &got, want, err)
		}
	}
}
