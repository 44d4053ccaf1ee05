package text

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

type signature struct {
	pattern      *regexp.Regexp
	kind, remedy string
}

var signatures = sync.OnceValue(func() []signature {
	const clock, extract = `\d+:\d\d(:\d\d)?[.,]\d+`, "extract its text first"
	return []signature{
		{regexp.MustCompile(`^\s*(WEBVTT\b|\[Script Info\]|\{\d+\}\{\d+\})`), "a subtitle file", extract},
		{regexp.MustCompile(`^\s*(\d+\s+)?` + clock + `( *--> *|,)` + clock), "a subtitle file", extract},
		{regexp.MustCompile(`^\s*<\?xml\b`), "an XML file", "read the text between its tags with --from html"},
		{regexp.MustCompile(`^\s*(%.*\s+)*\\document(class|style)\b`), "a LaTeX file", "convert it, for instance with pandoc"},
		{regexp.MustCompile(`^\s*\(\s*(\(\s*)?(ROOT|TOP|S|SINV|NP)\b[^\s()]*\s*\(`), "a file of bracketed trees", extract},
		{regexp.MustCompile(`^#! ?/`), "a script", extract},
	}
})

// CheckProse names what a text is, if it is plainly a format that hence does not read.
func CheckProse(text string) error {
	const sampled = 4096
	head := text[:min(len(text), sampled)]
	refuse := func(kind, remedy string) error {
		return fmt.Errorf("this is %s, not prose: %s, or parse it as it is with --from text", kind, remedy)
	}
	if first := strings.TrimSpace(head); first != "" && (!unicode.IsLetter(rune(first[0])) || first[0] == 'W') {
		for _, s := range signatures() {
			if s.pattern.MatchString(head) {
				return refuse(s.kind, s.remedy)
			}
		}
	}
	rows := rowsOf(head, len(head) < len(text))
	switch {
	case areTaggedWords(rows):
		return refuse("a file of words in columns", "convert it to CoNLL-U")
	case isTable(rows, '\t'):
		return refuse("a table with tabs between its columns", "read it with --from tsv and --text-field")
	case isTable(rows, ','), isTable(rows, ';'):
		return refuse("a table of separated values", "read it with --from csv and --text-field")
	}
	return nil
}

// rowsOf returns the whole lines that are neither blank nor comments.
func rowsOf(head string, cutShort bool) []string {
	rows := strings.FieldsFunc(head, func(r rune) bool { return r == '\n' || r == '\r' })
	if cutShort && len(rows) > 0 {
		rows = rows[:len(rows)-1]
	}
	return slices.DeleteFunc(rows, func(row string) bool {
		return strings.TrimSpace(row) == "" || strings.HasPrefix(row, "#") || strings.HasPrefix(row, "-DOCSTART-")
	})
}

const fewestRows = 3

// areTaggedWords recognises rows of as many fields, of which one after the first is always a tag or a number.
func areTaggedWords(rows []string) bool {
	if len(rows) < fewestRows {
		return false
	}
	columns := len(strings.Fields(rows[0]))
	isTag, hasLower := slices.Repeat([]bool{true}, columns), false
	for _, row := range rows {
		fields := strings.Fields(row)
		if len(fields) != columns {
			return false
		}
		for i, field := range fields {
			lower := strings.ContainsFunc(field, unicode.IsLower)
			isTag[i], hasLower = isTag[i] && !lower, hasLower || lower
		}
	}
	endInStops := !slices.ContainsFunc(rows, func(row string) bool { return !endsInStop(row) })
	return hasLower && !endInStops && columns > 1 && slices.Contains(isTag[1:], true)
}

func endsInStop(row string) bool {
	row = strings.TrimSpace(row)
	return strings.ContainsAny(row[len(row)-1:], ".?!")
}

// isTable wants three columns, since numbered paragraphs and named speakers have two.
// In prose, a space follows a comma.
func isTable(rows []string, separator rune) bool {
	const fewestColumns = 3
	if len(rows) < fewestRows || strings.Count(rows[0], string(separator)) < fewestColumns-1 {
		return false
	}
	r := csv.NewReader(strings.NewReader(strings.Join(rows, "\n")))
	r.Comma, r.LazyQuotes = separator, true
	records, err := r.ReadAll()
	if err != nil || len(records) < fewestRows || len(records[0]) < fewestColumns {
		return false
	}
	return !slices.ContainsFunc(records[0], func(field string) bool { return field == "" || field[0] == ' ' })
}
