package text

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Fields names the keys of a record, or the columns of a table. Empty names mean "id" and "text".
type Fields struct{ ID, Text string }

// TextName returns the name of the text's field.
func (f Fields) TextName() string { return cmp.Or(f.Text, "text") }

// NamesText reports whether another field than the usual one holds the text.
func (f Fields) NamesText() bool { return f.TextName() != "text" }

// NamesID reports whether another field than the usual one holds the ID. Every record must then have it.
func (f Fields) NamesID() bool { return cmp.Or(f.ID, "id") != "id" }

// TextColumn returns the index of the text's field among names, or -1.
func (f Fields) TextColumn(names []string) int { return column(names, f.TextName()) }

// IDColumn returns the index of the ID's field among names, or -1.
func (f Fields) IDColumn(names []string) int { return column(names, cmp.Or(f.ID, "id")) }

// column prefers the exact name to one in other letter case or with spaces round it.
func column(names []string, wanted string) int {
	if i := slices.Index(names, wanted); i >= 0 {
		return i
	}
	return slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), wanted) })
}

// RecordID names a record that has no ID after its file and its place there.
func RecordID(path string, number int) string { return fmt.Sprintf("%s:%d", documentID(path), number) }
