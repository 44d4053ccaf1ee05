package sheet

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/hence/hence/data/text"
	"github.com/hence/hence/internal/files"
)

// linesSearched is how far down the header may stand.
const linesSearched = 50

// reading is one way to take the row that starts at a line.
type reading struct {
	separator Separator
	cells     []string
}

func (r reading) filled() (n int) {
	for _, cell := range r.cells {
		if strings.TrimSpace(cell) != "" {
			n++
		}
	}
	return n
}

// couldBeHeader tells names from a title with a comma or a date in it.
func (r reading) couldBeHeader() bool {
	return r.filled() > 1 && !slices.ContainsFunc(r.cells, func(cell string) bool {
		return cell != "" && (cell[0] == ' ' || unicode.IsDigit(rune(cell[0])))
	})
}

// findHeader reads up to and including the first row that names the text column.
// That row also tells the separator. A table without a row gives io.EOF.
func findHeader(r *rows, fields text.Fields) (reading, error) {
	var above []reading
	var passed []line
	for len(passed) < linesSearched && r.err == nil {
		var first []line
		for _, separator := range []Separator{oneColumn, Tab, Semicolon, Comma} {
			cells, _ := r.read(separator) // a row that cannot be read is no header
			row := reading{separator, cells}
			if fields.TextColumn(cells) >= 0 && !isBelowHeader(row, above, fields) {
				return row, nil
			}
			above, first = append(above, row), r.taken[:min(1, len(r.taken))]
			r.giveBack(r.taken)
		}
		if len(first) == 0 {
			break
		}
		passed = append(passed, first[0])
		r.line()
	}
	if r.err != nil {
		return reading{}, r.err
	}
	r.giveBack(passed)
	return soleColumn(r, above, fields)
}

// isBelowHeader reports whether a row only has "text" for a value, under a header that lacks it.
func isBelowHeader(row reading, above []reading, fields text.Fields) bool {
	return fields.IDColumn(row.cells) < 0 && slices.ContainsFunc(above, func(other reading) bool {
		return other.separator == row.separator && len(other.cells) == len(row.cells) &&
			other.filled() >= row.filled() && other.couldBeHeader()
	})
}

// soleColumn takes a name above sentences for the header, and otherwise lists the columns.
func soleColumn(r *rows, head []reading, fields text.Fields) (reading, error) {
	lines := slices.DeleteFunc(slices.Clone(head), func(row reading) bool {
		return row.separator != oneColumn || row.filled() == 0
	})
	if len(lines) == 0 {
		return reading{}, io.EOF
	}
	if slices.ContainsFunc(lines, func(row reading) bool { return strings.Contains(row.cells[0], "\x00") }) {
		return reading{}, fmt.Errorf(`%s is not a table in plain text: save it as "CSV UTF-8"`, r.name)
	}
	names := lines[0].cells
	if i := slices.IndexFunc(head, reading.couldBeHeader); i >= 0 {
		names = head[i].cells
	} else if !fields.NamesText() && len(lines) > 1 && isName(names[0]) && !isName(lines[1].cells[0]) {
		cells, err := r.read(oneColumn)
		return reading{oneColumn, cells}, err
	}
	return reading{}, fmt.Errorf("%s: no column %q among %.40q: name the one that holds the text with --text-field, "+
		"or add a header row", r.name, fields.TextName(), names[:min(len(names), 60)])
}

func isName(cell string) bool {
	return len(strings.Fields(cell)) <= 3 && !strings.ContainsAny(cell, ".,;!?\t")
}

// StartsTable reports whether the first bytes of a stream have a header that
// names the text or ID column among others, and under it a row of the same width.
func StartsTable(head []byte, fields text.Fields) bool {
	return startsWithColumn(head, fields) || startsWithColumn(head, text.Fields{Text: cmp.Or(fields.ID, "id")})
}

func startsWithColumn(head []byte, fields text.Fields) bool {
	if !bytes.Contains(bytes.ToLower(head), []byte(strings.ToLower(fields.TextName()))) {
		return false
	}
	next, stop := iter.Pull2(files.Lines(bytes.NewReader(head), ""))
	defer stop()
	r := &rows{next: next}
	header, err := findHeader(r, fields)
	indexAndText := len(header.cells) == 2 && header.cells[0] == "" // as pandas writes them
	if err != nil || !header.couldBeHeader() && !indexAndText {
		return false
	}
	cells, err := r.read(header.separator)
	cutShort := err != nil || r.taken[len(r.taken)-1].end == ""
	return len(cells) == len(header.cells) || cutShort
}
