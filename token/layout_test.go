package token_test

import (
	"strings"
	"testing"

	"github.com/hence/hence/token"
)

func wrap(text string, width int) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		column := 0
		for word := range strings.FieldsSeq(line) {
			length := len([]rune(word))
			if column > 0 && column+1+length > width {
				b.WriteByte('\n')
				column = 0
			} else if column > 0 {
				b.WriteByte(' ')
				column++
			}
			b.WriteString(word)
			column += length
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// TestLayoutsAgree saves each training text in other ways. The words must
// hardly change, and the paragraphs only as far as the layout hides them.
func TestLayoutsAgree(t *testing.T) {
	unspace := strings.NewReplacer("\n\n", "\n").Replace
	docs := readGold(t, "train")
	for _, layout := range []struct {
		name    string
		save    func(string) string
		leastF1 float64
	}{
		{"CRLF and no-break spaces", strings.NewReplacer("\n", "\r\n", " ", "\u00a0").Replace, 100},
		{"curly quotes", strings.NewReplacer("'", "’", `"`, "”").Replace, 100},
		{"wrapped at 72", func(s string) string { return wrap(s, 72) }, 99.5},
		{"wrapped at 40", func(s string) string { return wrap(s, 40) }, 99.5},
		{"a paragraph a line", unspace, 98},
		{"wrapped without blank lines", func(s string) string { return wrap(unspace(s), 72) }, 90},
	} {
		var same, all, changed int
		for _, doc := range docs {
			tokens, starts := token.Split(doc.text)
			savedTokens, savedStarts := token.Split(layout.save(doc.text))
			if len(savedTokens) != len(tokens) {
				changed++
				continue
			}
			isStart := map[int]bool{}
			for _, start := range starts {
				isStart[start] = true
			}
			for _, start := range savedStarts {
				if isStart[start] {
					same++
				}
			}
			all += len(starts) + len(savedStarts)
		}
		f1 := 200 * float64(same) / float64(all)
		t.Logf("%s: paragraph F1 %.1f; %d of %d texts change in length", layout.name, f1, changed, len(docs))
		if f1 < layout.leastF1 || changed > 2 {
			t.Errorf("%s changes too much", layout.name)
		}
	}
}
