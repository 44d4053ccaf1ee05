package pdtb

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/files"
)

// The marks of the LDC's .pdtb files. A heading is a name between two rules, such as ____Arg1____.
const (
	rule         = "____"
	textStart    = "#### Text ####"
	textEnd      = "##############"
	featuresMark = "#### Features ####"
)

// section is a heading and the lines below it, without blank ones and quoted text.
type section struct {
	name  string
	line  int
	lines []string
}

// readNative reads a .pdtb file. A relation is a section named after its type,
// and then one for each argument and supplement.
func readNative(r io.Reader, name string) ([]Row, error) {
	sections, err := readSections(r, name)
	if err != nil {
		return nil, err
	}
	var rows []Row
	for _, s := range sections {
		if rows, err = s.addTo(rows); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, s.line, err)
		}
	}
	return rows, nil
}

func readSections(r io.Reader, name string) (sections []section, err error) {
	inText, closed := false, true
	for line, err := range files.Lines(r, name) {
		if err != nil {
			return nil, err
		}
		switch text := strings.TrimSpace(string(line.Bytes)); {
		case inText || text == textStart:
			inText = text != textEnd
		case text == "":
		case strings.Trim(text, "_") == "":
			closed = true
		case strings.HasPrefix(text, rule):
			sections = append(sections, section{name: strings.Trim(text, "_"), line: line.Number})
			closed = false
		case closed:
			return nil, fmt.Errorf("%s:%d: %.40q stands outside any relation: one opens with a line such as ____Explicit____",
				name, line.Number, text)
		default:
			last := &sections[len(sections)-1]
			last.lines = append(last.lines, text)
		}
	}
	if !closed {
		return nil, fmt.Errorf("%s:%d: the file ends inside a relation: it may be cut short",
			name, sections[len(sections)-1].line)
	}
	return sections, nil
}

// addTo starts a relation, or gives the last one an argument.
func (s section) addTo(rows []Row) (_ []Row, err error) {
	switch name := strings.ToLower(s.name); {
	case name == "sup1" || name == "sup2":
	case name != "arg1" && name != "arg2":
		row, err := s.relation()
		return append(rows, row), err
	case len(rows) == 0:
		err = fmt.Errorf("%s comes before any relation type, such as ____Explicit____", s.name)
	case name == "arg1":
		rows[len(rows)-1].Arg1.Chars, err = s.spans()
	default:
		rows[len(rows)-1].Arg2.Chars, err = s.spans()
	}
	return rows, err
}

func (s section) spans() (data.Span, error) {
	if len(s.lines) == 0 {
		return nil, nil
	}
	return readSpans(s.lines[0])
}

func (s section) relation() (row Row, err error) {
	row = Row{Line: s.line, PDTB2: true}
	if row.Type, err = data.ParseType(s.name); err != nil {
		return row, err
	}
	if row.Type == data.Explicit || row.Type == data.AltLex { // the others open with a position
		if row.Connective.Chars, err = s.spans(); err != nil {
			return row, err
		}
	}
	var connectives, senses []string
	for _, line := range s.senseLines() {
		items := strings.Split(line, ",")
		if _, isSense := data.ParseSense(items[0]); !isSense && len(items) > 1 { // AltLex has senses alone
			connectives, items = append(connectives, strings.TrimSpace(items[0])), items[1:]
		}
		senses = append(senses, items...)
	}
	if row.Type == data.Implicit && len(connectives) > 0 {
		row.Connective.Text = connectives[0]
	}
	row.setSenses(senses)
	return row, nil
}

// senseLines returns what follows the attribution: its features, and any span list and Gorn addresses.
func (s section) senseLines() (lines []string) {
	for i := 0; i < len(s.lines); i++ {
		if strings.EqualFold(s.lines[i], featuresMark) {
			i++
		} else if !unicode.IsDigit(rune(s.lines[i][0])) {
			lines = append(lines, s.lines[i])
		}
	}
	return lines
}
